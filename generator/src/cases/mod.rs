//! Finding cases, counting them, and proving their answers.

pub(crate) mod atlas;
pub(crate) mod census;
mod general;
pub(crate) mod proof;
pub(crate) mod sampling;
pub(crate) mod shared;
