//! What the commands need of the 8-puzzle.

mod bugs;
mod drawing;
mod flags;
mod graph;
mod packaging;
mod plan;
mod sampling;
