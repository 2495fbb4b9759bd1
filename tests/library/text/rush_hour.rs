//! Rush Hour's grids, board strings and database rows.

use hardcase::rush_hour::Orientation::{Horizontal, Vertical};
use hardcase::rush_hour::{Board, Rules, RushHour, Vehicle};
use hardcase::{Dialect, Puzzle, Square, text};

use super::{check_errors, check_spellings};
use crate::{board, case};

const GRID: &str = "\
4 4 4 0 0 -1
0 0 0 0 2 0
0 1 1 0 2 0
0 0 0 0 2 0
26 0 0 0 0 0
26 0 0 0 3 3
";
const STRING: &str = "DDDooxooooBooAAoBoooooBoZoooooZoooCC";

/// What [`GRID`] and [`STRING`] mean.
fn sample() -> Board {
    let vehicles = [
        (1, 2, 1, Horizontal, 2),
        (2, 1, 4, Vertical, 3),
        (3, 5, 4, Horizontal, 2),
        (4, 0, 0, Horizontal, 3),
        (26, 4, 0, Vertical, 2),
    ];
    let vehicles = vehicles.map(|(id, row, column, orientation, length)| Vehicle {
        id,
        square: Square { row, column },
        orientation,
        length,
    });
    Board::new(Rules::default(), vehicles.into(), vec![Square::new(0, 5)]).unwrap()
}

#[test]
fn writing() {
    assert_eq!(text::write::<RushHour>(Dialect::Single, [&sample()]), GRID);
    assert_eq!(RushHour::write_line(&sample()).unwrap(), STRING);
    assert_eq!(RushHour::write_line(&board(&GRID.replace("26", "27"))), None);
    assert_eq!(board(&GRID.replace("26", "255")).vehicles()[4].id, 255);
}

#[test]
fn notations() {
    check_spellings::<RushHour>(
        &sample(),
        &[
            GRID,
            &GRID.replace('\n', " "),
            &GRID.replace(' ', "\n"),
            "4 4\n4 0\n0 -1\n000020\n011020 000020\n26 0 0 0 0 0\n26 0 0 0 3 3",
            STRING,
            &STRING.replace('o', "."),
            &STRING.to_lowercase(),
            &format!("07 {STRING} 2332"),
            &format!("7,{STRING},2332,a note,{},a_long_field_that_is_no_board", "1".repeat(36)),
            "DDD..x\n....B.\n.AA.B.\n....B.\nZ.....\nZ...CC\n",
            "DDD..x ....B. .AA.B. ....B. Z..... Z...CC",
        ],
    );
}

#[test]
fn notations_mix_in_one_file() {
    let file = format!("{STRING} {STRING}\n{GRID}7 {STRING} 1\n{STRING}");
    assert_eq!(
        text::parse::<RushHour>(Rules::default(), Dialect::Eof, file),
        Ok(vec![sample(); 5])
    );
}

#[test]
fn the_shortest_board_string() {
    let read = |text| case::<RushHour>(Rules::new(4).unwrap(), text);
    assert_eq!(read("..B.AAB........."), read("0020\n1120\n0000\n0000"));
}

#[test]
fn errors_in_vehicles() {
    check_errors::<RushHour>(
        Dialect::Eof,
        &[
            (
                "220000 020000 110000 000000 000000 000000",
                "1:9: vehicle 2 bends: it covers (1,1), (1,2) and (2,2)",
            ),
            (
                "000000 000000 110000 000020 000020 000220",
                "1:39: vehicle 2 bends: it covers (4,5), (5,5), (6,4) and (6,5)",
            ),
            (
                "202000 000000 110000 000000 000000 000000",
                "1:3: vehicle 2 is split: it covers (1,1) and (1,3)",
            ),
            (
                "200000 020000 110000 000000 000000 000000",
                "1:9: vehicle 2 is split: it covers (1,1) and (2,2)",
            ),
            (
                "000002 200000 110000 000000 000000 000000",
                "1:8: vehicle 2 is split: it covers (1,6) and (2,1)",
            ),
            (
                "000200 000000 110000 000000 000000 000000",
                "1:4: vehicle 2 has one cell, but needs 2 or 3: it covers (1,4)",
            ),
            (
                "222220 000000 110000 000000 000000 000000",
                "1:4: vehicle 2 is longer than 3 cells: it covers (1,1), (1,2), (1,3), (1,4) and (1,5)",
            ),
            (
                "222222 220000 110000 000000 000000 000000",
                "1:8: vehicle 2 bends: it covers (1,1), (1,2), (1,3), (1,4), (1,5) and 3 more",
            ),
            (
                "C...........AA......................",
                "1:1: vehicle C has one cell, but needs 2 or 3: it covers (1,1)",
            ),
            (
                ".O..........AA......................",
                "1:2: vehicle O has one cell, but needs 2 or 3: it covers (1,2); if these cells are empty, write a small o or a dot",
            ),
            (
                ".X..........AA......................",
                "1:2: vehicle X has one cell, but needs 2 or 3: it covers (1,2); if these cells are walls, write a small x",
            ),
        ],
    );
}

#[test]
fn errors_in_the_red_car() {
    check_errors::<RushHour>(
        Dialect::Eof,
        &[
            (
                " 000000 000000 022000 000000 000000 000000",
                "1:2: this board has no red car, since no vehicle is called 1; if 2 is the red car, pass --red-car 2",
            ),
            (
                "000000 000000 011100 000000 000000 000000",
                "1:16: the red car, 1, has length 3, but must have length 2; if the red car has another name, give it with --red-car",
            ),
            (
                "000000 000000 010000 010000 000000 000000",
                "1:16: the red car, 1, stands in a column, but must lie along row 3; if the red car has another name, give it with --red-car",
            ),
            (
                "000000 000000 000000\n001100 000000 000000",
                "2:3: the red car, 1, lies in row 4, but the exit is in row 3; if 1 is the red car, pass --exit-row 4, and if not, name it with --red-car",
            ),
        ],
    );
}

#[test]
fn errors_in_grids() {
    let cell = "expected 0, a vehicle from 1 to 255, or -1 for a wall";
    check_errors::<RushHour>(
        Dialect::Eof,
        &[
            ("0 0 256 0 0 0", &*format!("1:5: {cell}, found `256`")),
            ("0 0 -2 0 0 0", &format!("1:5: {cell}, found `-2`")),
            ("0 0 AA 0 0 0", "1:5: expected a whole number, found `AA`"),
            (
                "0 0 0 0 0\n",
                "1:1: this line has 5 numbers, but a row has 6; for another size, pass --size",
            ),
            ("0 0 0 0 0 0\n", "1:12: the input ends in the middle of a case: a row is missing"),
            ("000000 00000?\n", "1:8: expected a whole number, found `00000?`"),
            (
                &"0".repeat(20),
                "1:21: the input ends in the middle of a case: a row has only 1 of its 6 numbers",
            ),
        ],
    );
}

#[test]
fn errors_in_board_strings() {
    let alphabet = "a board string has `o` or `.` for empty, `x` for a wall, and vehicles all in capitals or all in small letters";
    let title = "if this line is only a title or a header, start it with #";
    check_errors::<RushHour>(
        Dialect::Eof,
        &[
            (&STRING[..35], "1:1: this board string has 35 cells, but a 6×6 board has 36"),
            (
                &STRING[..25],
                "1:1: this board string has 25 cells, but a 6×6 board has 36; for a 5×5 board, pass --size 5",
            ),
            (&STRING.replace('x', "?"), &*format!("1:6: unexpected `?`: {alphabet}")),
            (&STRING.replace('C', "c"), &format!("1:35: unexpected `c`: {alphabet}")),
            ("=================", "1:1: expected a board, found `=================`"),
            (
                &format!("7 {STRING} 1 {STRING}"),
                "1:42: a database row holds one board; put this one on a line of its own",
            ),
            (&format!("x {STRING}"), "1:1: expected a whole number, found `x`"),
            (
                &format!("Boards\n{GRID}"),
                &format!("1:1: expected a board, found `Boards`; {title}"),
            ),
            ("Boards\nfor May", &format!("1:1: expected a board, found `Boards`; {title}")),
            (
                &format!("Boards\nlisted\n{GRID}"),
                &format!("1:1: expected a board, found `Boards`; {title}"),
            ),
            ("......\n......\n.AA..\n", "3:1: expected a row of 6 letters, found `.AA..`"),
            ("......\n......\n", "2:7: the input ends in the middle of a case: a row is missing"),
        ],
    );
}

#[test]
fn a_small_o_or_x_that_may_be_a_vehicle_is_refused() {
    let empty = "`o` could be a vehicle or empty cells here; write the vehicles in capitals";
    let walls = "`x` could be a vehicle or walls here; write the vehicles in capitals";
    check_errors::<RushHour>(
        Dialect::Eof,
        &[
            ("...oo.......aa......................", &*format!("1:4: {empty}")),
            ("...o.....o..aa.o....................", &format!("1:4: {empty}")),
            ("nnbbooccddeeaaffgghhiijjkkllmmppqqrr", &format!("1:5: {empty}")),
            ("wwxxx.......aa......................", &format!("1:3: {walls}")),
            // No vehicle has these shapes, or no letter says that the alphabet gets so far.
            (".....oo.....aa......................", "accepted"),
            ("o.o.........aa......................", "accepted"),
            ("oooo........aa......................", "accepted"),
            ("o...........aa......................", "accepted"),
            ("ssbbooccddeeaaffgghhiijjkkllmmppqqrr", "accepted"),
            ("..xxx.......aa......................", "accepted"),
            ("WWxxx.oo....AA......................", "accepted"),
        ],
    );
}
