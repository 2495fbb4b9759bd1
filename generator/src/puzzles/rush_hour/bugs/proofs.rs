//! The rules under which a Rush Hour bug is no mistake, each with its reason.

use hardcase::rush_hour::{Goal, Metric, Rules};

use super::model::Fault::{self, *};
use super::{exit_steps, most_vehicles};
use crate::bugs::{Effect, Flaw, Mistake};

/// The least that a board must have for a bug to get it wrong: vehicles, and moves until the red
/// car touches the edge, in the true solution or in the bug's.
fn least_to_matter(rules: Rules, bug: &Mistake<Fault>) -> (u32, u32) {
    match (bug.fault, bug.flaw) {
        // Backing up only helps if an upright vehicle then enters a cell that the red car has left.
        // That one goes right through (three steps) for the sake of another (one), or in and out
        // (two) while another enters and leaves its old cell (two). A blocker further on takes one
        // more step, and the red car three at least: eight in all. But with only three, the blocker
        // is in the last column and the crosser beside it. What enters the crosser's old cell was not
        // in the blocker's way, so the blocker could have left at once.
        (Some(RedNeverBacksUp), _) if rules.metric() == Metric::Steps => (4, 9),
        // Vehicles in different columns meet only through one in a row. So the red car gains by moving
        // on a blocked road, and any vehicle by turning back, only where there are three others.
        (Some(RedNeverBacksUp | RedWaits | NoTurningBack | FirstClearRoad | ExitFromStart), _) => {
            (4, 4)
        }
        // A vehicle behind the red car matters only by making room for another.
        (Some(BehindRedFrozen), _) => (3, 3),
        (Some(TenthFrozen), _) => (10, 2),
        (Some(TenthLost), _) => (10, 1),
        (Some(LastVehicleFrozen | OthersLeave | BoardTooLarge | BottomRowUnused), _) => (2, 2),
        (Some(TrucksAsCars), _) => (2, 1),
        (
            Some(
                SlidesForSteps | StepsForSlides | LastColumnUnchecked | WallsIgnored | KeyOfTwoBits,
            ),
            _,
        ) => (1, 1),
        (_, Some(Flaw::Greedy)) => (2, 3),
        (_, Some(Flaw::InadmissibleBound)) => (2, 2),
        (_, Some(Flaw::DepthFirstMarks)) => (1, 2),
        (_, Some(Flaw::HashCollides | Flaw::StateCap | Flaw::MarksLeftOver)) => (1, 1),
        _ => (1, 0),
    }
}

pub fn why_right(rules: Rules, bug: &Mistake<Fault>) -> Option<&'static str> {
    let is_fault = |faults: &[Fault]| bug.fault.is_some_and(|fault| faults.contains(&fault));
    let (slides, touches) = (rules.metric() == Metric::Slides, rules.goal() == Goal::Touch);
    let (least_vehicles, least_moves) = least_to_matter(rules, bug);
    let limit = rules.limit().unwrap_or(u32::MAX);
    let least_distance = if touches { 0 } else { exit_steps(rules).max(1) };
    let is_alone = most_vehicles(rules) == 1 && rules.max_walls() == 0;
    let counts_the_exit_rightly = !is_fault(&[ExitForgotten, ExitInOneStep, LimitBeforeExit]);
    let keeps_the_limit = counts_the_exit_rightly
        && bug.flaw != Some(Flaw::LimitTooHigh)
        && bug.flaw != Some(Flaw::FirstCaseOnly);

    let is_one_short = bug.flaw == Some(Flaw::LimitTooHigh) || is_fault(&[ExitInOneStep]);

    let reasons = [
        (slides && is_fault(&[SlidesForSteps]), "slides are what counts"),
        (!slides && is_fault(&[StepsForSlides]), "steps are what counts"),
        (touches && !counts_the_exit_rightly, "the red car need not leave"),
        (slides && is_fault(&[ExitInOneStep]), "leaving takes one slide"),
        (
            slides && is_fault(&[FirstClearRoad, ExitFromStart]),
            "on a clear road one slide is left, from anywhere",
        ),
        (
            slides && limit > 0 && is_fault(&[LimitBeforeExit]),
            "leaving adds a slide only to a distance of 0",
        ),
        (rules.limit().is_none() && is_fault(&[LimitBeforeExit]), "there is no limit"),
        (rules.max_walls() == 0 && is_fault(&[WallsIgnored]), "there are no walls"),
        (rules.side() <= 5 && is_fault(&[KeyOfTwoBits]), "no lane has five places"),
        (is_alone && is_fault(&[LastColumnUnchecked]), "nothing can block the red car"),
        (most_vehicles(rules) < least_vehicles, "it takes more vehicles to matter"),
        (
            least_moves > 0 && limit < least_moves + exit_steps(rules),
            "it takes more moves to matter than the limit allows",
        ),
        (
            limit < least_distance && keeps_the_limit && bug.effect != Effect::Slows,
            "every verdict is -1",
        ),
        (limit.saturating_add(1) < least_distance && is_one_short, "every verdict is -1"),
    ];
    reasons.into_iter().find(|&(holds, _)| holds).map(|(_, reason)| reason)
}
