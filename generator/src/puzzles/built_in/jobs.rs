//! The jobs that a built-in puzzle does its own way.

use crate::bugs::Catalogue;
use crate::cases::census::Counter;
use crate::cases::proof::Confirm;
use crate::cases::sampling::Sampler;
use crate::export::package::Packaging;
use crate::picture::Drawing;
use crate::plan::Planning;
use crate::problem::Overrides;
use crate::programs::shipped::RulesFile;

/// The overrides of a puzzle that has its own way to do every job.
pub(crate) fn every_job<P>(puzzle: &'static P) -> Overrides
where
    P: RulesFile + Drawing + Sampler + Counter + Confirm + Catalogue + Planning + Packaging,
{
    Overrides::default()
        .with::<dyn RulesFile>(puzzle)
        .with::<dyn Drawing>(puzzle)
        .with::<dyn Sampler>(puzzle)
        .with::<dyn Counter>(puzzle)
        .with::<dyn Confirm>(puzzle)
        .with::<dyn Catalogue>(puzzle)
        .with::<dyn Planning>(puzzle)
        .with::<dyn Packaging>(puzzle)
}
