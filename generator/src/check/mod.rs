//! Checking other people's tests and programs.

pub(crate) mod audit;
pub(crate) mod judge;
pub(crate) mod mutation;
pub(crate) mod rules;
pub(crate) mod stress;
