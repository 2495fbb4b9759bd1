//! Rush Hour's atlas, and the boards that `sample` draws.

use std::collections::BTreeSet;

use hardcase::rush_hour::{Board, Goal, Metric, Orientation, Reference, Rules, RushHour};
use hardcase::{Dialect, MemoryCap, Puzzle, Solver};
use serde_json::Value;

use crate::support::run;

fn flags(rules: Rules) -> String {
    let bound = |bound: Option<u32>| bound.map_or("none".to_owned(), |most| most.to_string());
    format!(
        "rush-hour --size {} --exit-row {} --metric {:?} --goal {:?} --max-vehicles {} --walls {} --limit {}",
        rules.side(),
        rules.exit_row() + 1,
        rules.metric(),
        rules.goal(),
        bound(rules.max_vehicles()),
        rules.max_walls(),
        bound(rules.limit()),
    )
    .to_lowercase()
}

/// The rules of the published figures.
fn unbounded(side: u8, metric: Metric) -> Rules {
    let rules = Rules::new(side).unwrap().with_max_vehicles(None).unwrap();
    rules.with_goal(Goal::Touch).with_metric(metric)
}

fn summary(command: &str, rules: Rules) -> Value {
    let output = run(&format!("{command} {} --json --witnesses 1", flags(rules)), "").success();
    serde_json::from_str(&output).unwrap()
}

fn parse(rules: Rules, text: &str) -> Vec<Board> {
    hardcase::text::parse::<RushHour>(rules, Dialect::Eof, text).unwrap()
}

fn sample(rules: Rules, arguments: &str) -> Vec<Board> {
    let output = run(&format!("sample {} --effort 1 {arguments}", flags(rules)), "").success();
    parse(rules, &output)
}

fn reference(rules: Rules, board: &Board) -> Option<u32> {
    Reference::new(rules, MemoryCap::default()).distance(board, None).found().unwrap()
}

fn different(boards: &[Board]) -> BTreeSet<Board> {
    boards.iter().map(RushHour::canonical).collect()
}

/// The lengths of the vehicles along each lane.
fn layout(board: &Board) -> Vec<(Orientation, u8, u8)> {
    let mut vehicles = board.vehicles().to_vec();
    let lane = |vehicle: &hardcase::rush_hour::Vehicle| match vehicle.orientation {
        Orientation::Horizontal => vehicle.square.row,
        Orientation::Vertical => vehicle.square.column,
    };
    vehicles.sort_by_key(|vehicle| (vehicle.orientation, lane(vehicle), vehicle.square));
    vehicles.iter().map(|vehicle| (vehicle.orientation, lane(vehicle), vehicle.length)).collect()
}

/// Has the reference solve the hardest board for each number of vehicles.
fn check_witnesses(rules: Rules) -> Value {
    let atlas = summary("atlas", rules);
    for class in atlas["by_vehicles"].as_array().unwrap() {
        let board = &parse(rules, class["witnesses"][0].as_str().unwrap())[0];
        assert_eq!(class["vehicles"], board.vehicles().len());
        assert_eq!(class["hardest"], reference(rules, board).unwrap(), "{rules:?}");
    }
    atlas
}

#[test]
#[ignore = "needs an optimised command"]
fn the_small_boards_atlas_is_what_a_census_finds_when_optimised() {
    check_atlas(&[(5, 0), (5, 3), (5, 2)]);
}

#[test]
fn the_smallest_boards_atlas_is_what_a_census_finds() {
    check_atlas(&[(4, 0), (4, 2)]);
}

fn check_atlas(boards: &[(u8, u8)]) {
    for &(side, exit_row) in boards {
        for metric in [Metric::Steps, Metric::Slides] {
            let mut rules = unbounded(side, metric).with_exit_row(exit_row).unwrap();
            if exit_row % 2 == 0 {
                rules = rules.with_goal(Goal::Leave).with_max_vehicles(Some(7)).unwrap();
            }
            assert_eq!(check_witnesses(rules), summary("census", rules), "{rules:?}");
        }
    }
}

#[test]
#[ignore = "needs an optimised command"]
fn the_6x6_atlas_has_the_published_maxima_when_optimised() {
    let steps = check_witnesses(unbounded(6, Metric::Steps));
    let slides = check_witnesses(unbounded(6, Metric::Slides));
    assert_eq!([&steps["hardest"], &slides["hardest"]], [93, 51]);
    // The two metrics were measured apart, and solve the same boards.
    let totals = |atlas: &Value| -> Vec<u64> {
        let sum = |counts: &Value| counts.as_array().unwrap().iter().flat_map(Value::as_u64).sum();
        atlas["by_vehicles"].as_array().unwrap().iter().map(|it| sum(&it["by_distance"])).collect()
    };
    assert_eq!(totals(&steps), totals(&slides));
}

#[test]
fn the_6x6_atlas_is_what_a_census_finds_for_few_vehicles() {
    for (metric, exit_row) in [(Metric::Steps, 2), (Metric::Slides, 3)] {
        let rules = Rules::default().with_metric(metric).with_exit_row(exit_row).unwrap();
        let rules = rules.with_max_vehicles(Some(4)).unwrap();
        assert_eq!(summary("atlas", rules), summary("census", rules));
    }
}

#[test]
fn the_contests_hardest_board_is_proven() {
    let rules = Rules::default();
    let hardest = summary("atlas", rules)["hardest"].as_u64().unwrap() as u32;
    let drawn = run("sample rush-hour --distance max --seed 1", "");
    assert!(drawn.stderr.contains("proven hardest"), "{}", drawn.stderr);
    assert_eq!(reference(rules, &parse(rules, &drawn.success())[0]), Some(hardest));
    // The farthest published board with ten vehicles takes 67 steps to touch the exit.
    assert!(hardest >= 69);
    assert_eq!(run(&format!("sample rush-hour --distance {}", hardest + 1), "").status, 2);
}

#[test]
#[ignore = "needs an optimised command"]
fn boards_are_varied_when_optimised() {
    for distance in [10, 30] {
        let draw = |seed| {
            sample(Rules::default(), &format!("--distance {distance} --count 100 --seed {seed}"))
        };
        let boards = draw(1);
        assert!(boards.iter().map(layout).collect::<BTreeSet<_>>().len() >= 80);
        let vehicles: BTreeSet<usize> = boards.iter().map(|board| board.vehicles().len()).collect();
        assert!(vehicles.len() >= 4, "{vehicles:?}");
        assert!(different(&boards).intersection(&different(&draw(2))).count() <= 5);
        assert_eq!(reference(Rules::default(), &boards[0]), Some(distance));
    }
}

#[test]
fn every_board_at_a_distance_can_be_had_and_no_more() {
    let rules = Rules::new(4).unwrap().with_max_vehicles(Some(3)).unwrap();
    let rules = rules.with_metric(Metric::Slides).with_max_walls(1).unwrap();
    let counts = summary("census", rules)["by_distance"].clone();
    for (distance, count) in counts.as_array().unwrap().iter().enumerate().skip(1) {
        let count = count.as_u64().unwrap();
        let all = sample(rules, &format!("--distance {distance} --count {count} --seed 1"));
        assert_eq!(different(&all).len() as u64, count);
        let more = format!("sample {} --distance {distance} --count {}", flags(rules), count + 1);
        assert_eq!(run(&more, "").status, 2);
    }
}

#[test]
fn every_unsolvable_board_can_be_had_and_no_more() {
    let rules = Rules::new(4).unwrap().with_max_vehicles(Some(3)).unwrap();
    let refusal = run(&format!("sample {} --distance unsolvable --count 9999", flags(rules)), "");
    let words = refusal.stderr.split(' ').skip_while(|word| *word != "only");
    let count: usize = words.flat_map(str::parse).next().expect("it says how many there are");
    let all = sample(rules, &format!("--distance unsolvable --count {count} --seed 1"));
    assert_eq!(different(&all).len(), count);
    assert!(all.iter().all(|board| reference(rules, board).is_none()));
}

#[test]
#[ignore = "needs an optimised command"]
fn distances_are_exact_outside_the_atlas_when_optimised() {
    let walls = Rules::default().with_max_walls(2).unwrap();
    let slides = Rules::new(7).unwrap().with_metric(Metric::Slides);
    let low_exit = Rules::default().with_exit_row(5).unwrap().with_goal(Goal::Touch);
    for (rules, distance) in [(walls, 40), (slides, 8), (low_exit, 0), (low_exit, 20)] {
        let boards = sample(rules, &format!("--distance {distance} --count 3 --seed 1"));
        assert_eq!(reference(rules, &boards[0]), Some(distance), "{rules:?}");
    }
}

#[test]
#[ignore = "needs an optimised command"]
fn the_hardest_found_is_far_and_the_same_on_any_threads_when_optimised() {
    let search = |threads| {
        run(
            &format!(
                "sample rush-hour --size 7 --distance max --effort 1 --seed 1 --threads {threads}"
            ),
            "",
        )
    };
    let found = search(1);
    assert_eq!(found, search(3));
    let claim = found.stderr.strip_prefix("hardest found: distance ").expect("it is not proven");
    assert!(claim.split(';').next().unwrap().parse::<u32>().unwrap() >= 25, "{claim}");
}

#[test]
#[ignore = "needs an optimised command"]
fn costly_boards_beat_the_worst_uniform_one_when_optimised() {
    let rules = Rules::default().with_limit(Some(6));
    let found = run(&format!("sample {} --maximize states --effort 1 --seed 1", flags(rules)), "");
    let figures: Vec<u64> =
        found.stderr.replace(',', "").split_whitespace().flat_map(str::parse).collect();
    assert!(figures[0] > figures[figures.len() - 1], "{}", found.stderr);
    let board = &parse(rules, &found.success())[0];
    let verdict = Reference::new(rules, MemoryCap::default()).verdict(board).unwrap();
    assert_eq!(verdict.to_string(), "-1");
}
