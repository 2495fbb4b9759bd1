//! What the commands need of the 8-puzzle.

mod bugs;
mod drawing;
mod flags;
mod graph;
mod packaging;
mod plan;
mod sampling;

use hardcase::eight::Eight;

use crate::bugs::Catalogue;
use crate::cases::census::Counter;
use crate::cases::proof::Confirm;
use crate::cases::sampling::Sampler;
use crate::export::package::Packaging;
use crate::picture::Drawing;
use crate::plan::Planning;
use crate::problem::Overrides;
use crate::programs::shipped::RulesFile;

fn overrides() -> Overrides {
    Overrides::default()
        .with::<dyn RulesFile>(&Eight)
        .with::<dyn Drawing>(&Eight)
        .with::<dyn Sampler>(&Eight)
        .with::<dyn Counter>(&Eight)
        .with::<dyn Confirm>(&Eight)
        .with::<dyn Catalogue>(&Eight)
        .with::<dyn Planning>(&Eight)
        .with::<dyn Packaging>(&Eight)
}
