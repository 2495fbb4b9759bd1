//! What every census promises beside its counts: witnesses, and the names, units and leads that
//! shards store.

mod boards;
mod pairs;

use std::collections::BTreeSet;

use hardcase::census::{CaseOf, Census, Estimate, Lead, RulesOf, Tally};
use hardcase::eight::census::EightCensus;
use hardcase::rush_hour::census::BoardCensus;
use hardcase::rush_hour::{self, Goal, Metric};
use hardcase::solitaire::{self, census::SolitaireCensus};
use hardcase::{MemoryCap, Puzzle, Solver};

use crate::snapshot;

fn check_witnesses<C: Census>(rules: RulesOf<C>) {
    let census = C::new(rules).unwrap();
    let tally = census.run();
    let hardest = tally.hardest().unwrap();
    let existing = tally.by_distance()[hardest as usize] as usize;
    assert!(existing > 1);
    let mut solver = <C::Puzzle as Puzzle>::Fast::new(rules, MemoryCap::default());
    for most in [0, 1, existing - 1, existing, existing + 1] {
        let witnesses = census.witnesses(&tally, most);
        let different: BTreeSet<&CaseOf<C>> = witnesses.iter().collect();
        assert_eq!([witnesses.len(), different.len()], [most.min(existing); 2]);
        for witness in different {
            assert_eq!(solver.distance(witness, None).found(), Ok(Some(hardest)));
        }
    }
}

#[test]
fn witnesses_are_different_hardest_and_as_many_as_asked() {
    check_witnesses::<SolitaireCensus>(solitaire::Rules::new(4, 3).unwrap());
    check_witnesses::<BoardCensus>(rush_hour::Rules::new(4).unwrap().with_metric(Metric::Slides));
    check_witnesses::<EightCensus>(Default::default());
}

#[test]
fn mirrored_exits_share_a_space() {
    let space = |row| BoardCensus::space(rush_hour::Rules::default().with_exit_row(row).unwrap());
    assert_eq!([0, 1, 2].map(space), [5, 4, 3].map(space));
    assert_ne!(space(1), space(2));
}

#[test]
fn a_tally_ignores_empty_counts_and_derives_its_leads() {
    let mut tally = Tally::new(5);
    tally.count(1, 9, 0);
    assert_eq!(tally.hardest(), None);
    // A scramble that lost bits would take these for one lead.
    for id in [1 << 31, 1 << 31 | 1] {
        tally.offer(1, Lead { depth: 3, id });
    }
    let derived = tally.derive(|_, distance| Some(distance + 2));
    assert_eq!(derived.leads(1).map(|lead| lead.depth).collect::<Vec<_>>(), [5, 5]);
}

fn cost<C: Census>(rules: RulesOf<C>) -> String {
    let Estimate { milliseconds, shared_bytes, thread_bytes, .. } = C::estimate(rules);
    format!("{}: {milliseconds} ms, {shared_bytes} + {thread_bytes} bytes\n", C::space(rules))
}

/// The estimate decides what is refused, so it must not drift or differ between platforms.
#[test]
fn estimates() {
    let mut table = cost::<EightCensus>(Default::default());
    for (side, pieces) in [(6, 3), (8, 4), (8, 5)] {
        table += &cost::<SolitaireCensus>(solitaire::Rules::new(side, pieces).unwrap());
    }
    let spaces = [(5, None, 1), (6, Some(10), 0), (7, Some(9), 0), (7, None, 0), (8, None, 0)];
    for (side, vehicles, walls) in spaces {
        let rules = rush_hour::Rules::new(side).unwrap().with_max_vehicles(vehicles).unwrap();
        table += &cost::<BoardCensus>(rules.with_max_walls(walls).unwrap());
    }
    snapshot("census_estimates", &table);
}

/// The units, and what a shard with only the middle third of them holds.
fn shard<C: Census>(rules: RulesOf<C>) -> String {
    let census = C::new(rules).unwrap();
    let (units, mut scratch) = (census.units(), census.scratch());
    let mut tally = Tally::new(3);
    for unit in units / 3..=2 * units / 3 {
        census.measure(unit, &mut scratch, &mut tally);
    }
    let mut text = format!("{}: {units} units\n", C::space(rules));
    for (class, counts) in tally.classes() {
        let leads: Vec<_> = tally.leads(class).map(|lead| (lead.depth, lead.id)).collect();
        text += &format!("  class {class}: {} cases, {leads:?}\n", counts.iter().sum::<u64>());
    }
    text
}

/// Stored shards and the atlas mean something else if any of this changes.
#[test]
fn units_and_leads_keep_their_numbers() {
    let boards = |side| rush_hour::Rules::new(side).unwrap();
    let shards = [
        shard::<EightCensus>(Default::default()),
        shard::<SolitaireCensus>(solitaire::Rules::new(5, 4).unwrap()),
        shard::<BoardCensus>(boards(4).with_max_walls(1).unwrap()),
        shard::<BoardCensus>(boards(5).with_metric(Metric::Slides).with_goal(Goal::Touch)),
    ];
    snapshot("census_units", &shards.concat());
}
