//! What the commands need of Solitaire.

mod atlas;
mod bugs;
mod confirm;
mod drawing;
mod flags;
mod graph;
mod packaging;
mod plan;
mod sampling;

use hardcase::solitaire::Solitaire;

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
        .with::<dyn RulesFile>(&Solitaire)
        .with::<dyn Drawing>(&Solitaire)
        .with::<dyn Sampler>(&Solitaire)
        .with::<dyn Counter>(&Solitaire)
        .with::<dyn Confirm>(&Solitaire)
        .with::<dyn Catalogue>(&Solitaire)
        .with::<dyn Planning>(&Solitaire)
        .with::<dyn Packaging>(&Solitaire)
}
