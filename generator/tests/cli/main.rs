//! Tests of the command, as users run it.

mod audit;
mod bugs;
mod census;
mod docs;
mod escapes;
mod folder;
mod generate;
mod habits;
mod judge;
mod jury;
mod layers;
mod mutants;
mod notations;
mod optimised;
mod own_pictures;
mod own_space;
mod packages;
mod report;
mod rules_files;
mod rush_hour_space;
mod sample;
mod show;
mod solve;
mod stress;
mod support;
mod validate;
