//! What the commands need of Rush Hour.

mod atlas;
mod bugs;
mod confirm;
mod drawing;
mod flags;
mod graph;
mod packaging;
mod plan;
mod sampling;

use hardcase::rush_hour::RushHour;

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
        .with::<dyn RulesFile>(&RushHour)
        .with::<dyn Drawing>(&RushHour)
        .with::<dyn Sampler>(&RushHour)
        .with::<dyn Counter>(&RushHour)
        .with::<dyn Confirm>(&RushHour)
        .with::<dyn Catalogue>(&RushHour)
        .with::<dyn Planning>(&RushHour)
        .with::<dyn Packaging>(&RushHour)
}
