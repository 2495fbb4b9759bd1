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
