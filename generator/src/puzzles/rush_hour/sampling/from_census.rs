//! Boards at any distance that a census has counted, from the layouts that it kept.

use hardcase::census::{Census, Lead, Tally};
use hardcase::rush_hour::Board;
use hardcase::rush_hour::census::BoardCensus;
use rand::Rng;
use rand::seq::{SliceRandom, index};

use super::Found;
use crate::base::parallel;
use crate::base::seed::{Random, Seed};

/// The kept layouts that reach `distance`, in a random order that takes each number of vehicles
/// in turn.
pub(super) fn shuffled_leads(tally: &Tally, distance: u32, random: &mut Random) -> Vec<Lead> {
    let mut turns: Vec<(usize, Lead)> = Vec::new();
    for (vehicles, _) in tally.classes() {
        let reaching = tally.leads(vehicles).take_while(|lead| lead.depth >= distance);
        let mut leads: Vec<Lead> = reaching.collect();
        leads.shuffle(random);
        turns.extend(leads.into_iter().enumerate());
    }
    turns.shuffle(random);
    turns.sort_by_key(|&(turn, _)| turn);
    turns.into_iter().map(|(_, lead)| lead).collect()
}

/// Fills `found` with boards at `distance`, unless the whole space has too few.
pub(super) fn at_distance(
    census: &BoardCensus,
    tally: &Tally,
    distance: u32,
    found: &mut Found,
    seed: Seed,
) {
    let random = &mut seed.random();
    draw(census, shuffled_leads(tally, distance, random), distance, found, seed);
    if tally.covers(distance) {
        return;
    }
    // The kept layouts have run dry, so the census is repeated until enough others turn up.
    let (units, mut scratch) = (census.units(), census.scratch());
    let first = random.random_range(0..units);
    for unit in (first..units).chain(0..first) {
        if found.missing() == 0 {
            return;
        }
        let mut leads = census.leads_reaching(unit, distance, &mut scratch);
        leads.shuffle(random);
        draw(census, leads, distance, found, seed);
    }
}

/// Takes as few boards from each layout as will do, and all of them if need be.
fn draw(census: &BoardCensus, mut leads: Vec<Lead>, distance: u32, found: &mut Found, seed: Seed) {
    let mut share = 0;
    while found.missing() > 0 && !leads.is_empty() {
        share = (4 * share).max(found.missing().div_ceil(leads.len()));
        let mut waiting = &std::mem::take(&mut leads)[..];
        while found.missing() > 0 && !waiting.is_empty() {
            let batch;
            (batch, waiting) = waiting.split_at(found.missing().div_ceil(share).min(waiting.len()));
            let pick = |scratch: &mut _, lead: &Lead| {
                let mut boards = census.boards(lead.id, distance, scratch);
                let (count, random) = (boards.len(), &mut seed.child(lead.id).random());
                let mut chosen = index::sample(random, count, share.min(count)).into_vec();
                chosen.sort_unstable();
                let skip_to = |index| boards.nth(index - (count - boards.len()));
                (chosen.into_iter().filter_map(skip_to).collect::<Vec<_>>(), count)
            };
            let drawn = parallel::map_with(batch, || census.scratch(), pick);
            for (&lead, (boards, count)) in batch.iter().zip(drawn) {
                found.extend(boards);
                leads.extend((count > share).then_some(lead));
            }
        }
    }
}

/// One random board at `distance` in a lead's layout, which must reach it.
pub(super) fn one_of(
    census: &BoardCensus,
    lead: Lead,
    distance: u32,
    random: &mut Random,
) -> Option<Board> {
    let mut scratch = census.scratch();
    let mut boards = census.boards(lead.id, distance, &mut scratch);
    boards.nth(random.random_range(0..boards.len().max(1)))
}
