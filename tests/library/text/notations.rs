//! Boards as people keep them: each gives the right distance, or a message that names the cause.

use hardcase::eight::{self, Eight};
use hardcase::rush_hour::{Board, Goal, Metric, Rules, RushHour};
use hardcase::solitaire::Solitaire;
use hardcase::text::{self, Dialect, Reader};
use hardcase::{MemoryCap, Puzzle, Solver};

use super::solitaire::{SAMPLE, sample};
use super::{check_errors, check_spellings};

fn rules() -> Rules {
    Rules::default().with_metric(Metric::Slides).with_goal(Goal::Touch)
}

/// The first board and its warning, or the error.
fn read(rules: Rules, red: &str, text: &str) -> Result<(Board, Option<String>), String> {
    let reader = Reader::<RushHour>::new(rules, Dialect::Eof, text.as_bytes());
    let mut reader = reader.with_red_car(red.parse().ok());
    let board = reader.next().unwrap().map_err(|error| error.to_string())?;
    let warning = reader.warning().map(ToString::to_string);
    assert_eq!(reader.next(), None, "{text}");
    Ok((board, warning))
}

/// The distance, the red car's name, and whether there is a warning.
fn outcome(rules: Rules, red: &str, text: &str) -> (Option<u32>, String, bool) {
    let (board, warning) = read(rules, red, text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let mut solver = <RushHour as Puzzle>::Fast::new(rules, MemoryCap::default());
    (solver.distance(&board, None).found().unwrap(), board.name_of(1), warning.is_some())
}

const FROM_ZERO: &str = "1,1,-1,-1,-1,-1\n-1,-1,-1,-1,-1,-1\n0,0,-1,2,-1,-1\n-1,-1,-1,2,-1,-1\n-1,-1,-1,-1,-1,-1\n-1,-1,-1,-1,-1,-1";

#[test]
fn the_red_car_is_found_in_every_notation() {
    for (text, distance, red, warns) in [
        ("AA..........XX.B.....B..............", Some(2), "X", false),
        ("............XX.B.....B..............", Some(2), "X", false),
        ("...... ...... xx.b.. ...b.. ..ooo. aa....", Some(2), "x", false),
        ("............AA.X.....X..............", Some(2), "A", false),
        ("............AAxx....................", None, "A", false),
        (
            "A A . . . .\n. . . . . .\nX X . B . .\n. . . B . .\n. . . . . .\n. . . . . .",
            Some(2),
            "X",
            false,
        ),
        ("HH0000 000000 XX0B00 000B00 000000 000000", Some(2), "X", false),
        (
            "[['_','_','_','_','_','_'],\n['_','_','_','_','_','_'],\n['X','X','_','_','_','_'],\n______ ______ ______]",
            Some(1),
            "X",
            false,
        ),
        ("6\n...... ...... 11.2.. ...2.. ...... ......", Some(2), "1", false),
        ("6 6\n11.... ...... 00.2.. ...2.. ...... ......", Some(2), "0", false),
        ("000000000000110200000200000000000000", Some(2), "1", false),
        (FROM_ZERO, Some(2), "0", false),
        // Of two cars in the exit row the one in front is taken, and any rival is named.
        ("............AAXX....................", Some(1), "X", true),
        ("............XXAA....................", Some(1), "A", true),
        ("...... ...... aaxxb. ....b. ...... ......", Some(2), "x", true),
        ("XX..........AA......................", Some(1), "A", true),
        ("............AARR....................", None, "A", true),
        ("............AAZZ....................", None, "A", true),
        ("............AABB....................", None, "A", false),
        ("WW..........AAXX....................", None, "A", true),
        (
            &FROM_ZERO
                .replace("1,1,-1,-1,-1,-1", "3,3,-1,-1,-1,-1")
                .replace("2,-1,-1\n-1,-1,-1,2", "-1,1,1\n-1,-1,-1,-1"),
            Some(0),
            "1",
            true,
        ),
    ] {
        assert_eq!(outcome(rules(), "", text), (distance, red.into(), warns), "{text}");
    }
    assert_eq!(
        read(rules(), "", "............AAXX....................").unwrap().1.unwrap(),
        "1:15: both X and A could be the red car; X is taken for it, and --red-car A or --red-car X says which is"
    );
}

#[test]
fn a_named_red_car_is_taken_without_a_warning() {
    for (name, text, distance, red) in [
        ("A", "............AAXX....................", None, "A"),
        ("X", "...... ...... aaxxb. ....b. ...... ......", Some(2), "x"),
        ("x", "............AAXX....................", Some(1), "X"),
        ("x", "............AAxx....................", Some(1), "x"),
        ("R", "AA..........RR.B.....B..............", Some(2), "R"),
        ("*", "AA..........**.Z.....Z..............", Some(2), "*"),
        ("7", "110000 000000 770200 000200 000000 000000", Some(2), "7"),
        ("X", "000000 000000 110200 000200 000000 000000", Some(2), "1"),
    ] {
        assert_eq!(outcome(rules(), name, text), (distance, red.into(), false), "{name}: {text}");
    }
}

#[test]
fn minus_one_for_an_empty_cell_is_never_a_wall_in_silence() {
    let from_one = FROM_ZERO.replace("1,1,-1", "3,3,-1").replace("0,0", "1,1");
    let vertical_zero = from_one.replace('2', "0");
    let with_seven = FROM_ZERO.replace("0,0", "7,7").replace('2', "0");
    for text in [&from_one, &vertical_zero] {
        let warning = read(rules(), "", text).unwrap().1.unwrap();
        assert!(warning.ends_with("write a dot in its place"), "{warning}");
    }
    assert!(read(rules(), "", &with_seven).unwrap_err().contains("pass --red-car 7"));
    assert!(read(rules(), "7", &with_seven).unwrap_err().ends_with("write a dot in its place"));
    for (red, text) in [("1", from_one), ("1", vertical_zero), ("7", with_seven)] {
        assert_eq!(outcome(rules(), red, &text.replace("-1", ".")), (Some(2), red.into(), false));
    }
}

#[test]
fn vehicles_keep_their_names_and_their_ids() {
    for (red, text, expected) in [
        ("", "........K...AAK.....................", "1=A 11=K"),
        ("", "aa......k...xxk.....................", "1=x 11=k 24=a"),
        ("*", "AA......K...**K.....................", "1=* 11=K 27=A"),
        ("7", "110000 000000 770200 000200 000000 000000", "1=7 2=2 7=1"),
        ("", FROM_ZERO, "1=0 2=1 3=2"),
    ] {
        let (board, _) = read(rules(), red, text).unwrap();
        let names = board.vehicles().iter().map(|it| format!("{}={}", it.id, board.name_of(it.id)));
        assert_eq!(names.collect::<Vec<_>>().join(" "), expected);
    }
    let (board, _) = read(rules(), "A", "............AAXX....................").unwrap();
    assert_eq!(RushHour::write_line(&board), None, "it would be read back as another board");
}

#[test]
fn the_exit_is_only_offered_to_a_car_without_a_rival() {
    let error = |text| read(rules(), "", text).unwrap_err();
    assert_eq!(
        error("AA..........RR.B.....B.............."),
        "1:1: the red car, A, lies in row 1, but the exit is in row 3; if R is the red car, pass --red-car R, and if A is, give its row with --exit-row"
    );
    let lower = "AA................XX.B.....B........";
    assert_eq!(
        error(lower),
        "1:19: the red car, X, lies in row 4, but the exit is in row 3; if X is the red car, pass --exit-row 4, and if not, name it with --red-car"
    );
    assert_eq!(outcome(rules().with_exit_row(3).unwrap(), "", lower), (Some(2), "X".into(), false));
    assert!(outcome(rules().with_exit_row(0).unwrap(), "", lower).2, "X is still a rival");
    assert_eq!(
        read(rules(), "Q", lower).unwrap_err(),
        "1:1: this board has no red car, since no vehicle is called Q; if the red car has another name, give it with --red-car"
    );
}

const HEADER: &str = "car,orientation,col,row,length";

#[test]
fn lists_of_vehicles_under_a_header() {
    let (expected, _) = read(rules(), "", "AA..........XX.O.....O.....O........").unwrap();
    for (text, warns) in [
        (format!("{HEADER}\nA,H,1,1,2\nX,H,1,3,2\nO,V,4,3,3\n"), false),
        (format!("{HEADER}\nA,H,0,0,2\nX,H,0,2,2\nO,V,3,2,3\n"), false),
        ("ID\tRow\tColumn\tSize\tDirection\tColour\nO 3 4 3 vertical y\nX 3 1 2 horizontal r\nA 1 1 2 h g".into(), false),
        ("name x y dir len\nA00H2\nX02H2\nO32V3".into(), false),
        ("car row col dir\nA00H\nX20H\nO23V".into(), true),
    ] {
        let (board, warning) = read(rules(), "", &text).unwrap();
        assert_eq!((board, warning.is_some()), (expected.clone(), warns), "{text}");
    }
    let numbered = format!("{HEADER}\n0,H,0,2,2\n1,V,3,2,3\n");
    assert_eq!(outcome(rules(), "", &numbered), (Some(2), "0".into(), false));
    assert_eq!(
        text::parse::<RushHour>(rules(), Dialect::Eof, numbered.repeat(2)).unwrap().len(),
        2
    );
}

#[test]
fn lists_that_are_not_plain_are_refused_by_name() {
    let bare = "this is a list of vehicles, which is only read under a header that names its fields: put the words car, orientation, row, col and length on a line above it, in the list's own order";
    let list = |lines: &str| format!("{HEADER}\n{lines}");
    let counting = "counting from 1, which puts the red car in the exit row";
    check_errors::<RushHour>(
        Dialect::Eof,
        &[
            ("X20H\nA00H".into(), &*format!("1:1: {bare}")),
            ("A00H\nX20H".into(), &format!("1:1: {bare}")),
            ("1 2 0 2 h".into(), &format!("1:1: {bare}")),
            ("A,H,0,0,2".into(), &format!("1:1: {bare}")),
            (format!("# {HEADER}\nX,H,1,3,2"), &format!("2:1: {bare}")),
            (
                "id,row,col,length\n".into(),
                "1:1: this header of a list of vehicles has no field `orientation`",
            ),
            (
                list("X,H,1,3,2\nB,V,4"),
                "3:1: the header on line 1 names 5 fields, but this line has 3",
            ),
            (
                list("X,H,1,3,2\nX,H,1,3,2"),
                "3:1: vehicle X is listed twice; each board needs its header",
            ),
            (list("X,N,1,3,2"), "2:3: expected H or V, found `N`"),
            (list("X,H,1,3,4"), "2:9: expected a length of 2 or 3, found `4`"),
            (
                list("X,H,1,3,2\nB,V,2,2,2"),
                &format!("3:1: vehicles X and B overlap at row 3, column 2, {counting}"),
            ),
            (
                list("X,H,0,3,2"),
                &format!("2:1: vehicle X is off the 6×6 board at row 3, column 0, {counting}"),
            ),
            (
                list("X,H,1,4,2"),
                "2:1: vehicle X is listed in row 4, but the exit is in row 2 counting from 0, or 3 counting from 1; if another is the red car, name it with --red-car",
            ),
            (
                "car,dir,x,y,len\nX,H,1,3,2".into(),
                "2:1: in this list of vehicles, y may count down from 1 or up from 0; if it counts down, call it `row` in the header",
            ),
            ("car,dir,x,y,len\nX,H,5,3,2".into(), "accepted"),
        ],
    );
}

#[test]
fn a_wall_that_looks_like_a_comment_drops_nothing() {
    check_errors::<RushHour>(
        Dialect::Eof,
        &[
            (
                "......\n#.....\nAA....\n......\n......\n......\n......",
                "2:1: this row would be skipped as a comment; a wall is a small x, not #",
            ),
            (
                "#...........AA......................",
                "1:1: unexpected `#`: a board string has `o` or `.` for empty, `x` for a wall, and vehicles all in capitals or all in small letters",
            ),
            ("#............AA......................", "accepted"),
        ],
    );
}

#[test]
fn the_eight_puzzle_after_its_size_and_in_packed_rows() {
    check_spellings::<Eight>(
        &eight::Board::new([3, 1, 0, 4, 2, 5, 7, 8, 6]).unwrap(),
        &[
            "3\n 3  1  0\n 4  2  5\n 7  8  6\n",
            "3 3\n\n3 1 _\n4 2 5\n7 8 6",
            "3\n31.\n425\n786",
            "3\n310425786",
            "3\n1\n*\n4\n2\n5\n7\n8\n6",
            "３ １ ｘ ４ ２ ５ ７ ８ ６",
        ],
    );
}

#[test]
fn a_markdown_fence_is_skipped_and_an_empty_cell_is_no_other_size() {
    check_spellings::<Solitaire>(&sample(), &[format!("```text\n{SAMPLE}```\n")]);
    check_errors::<RushHour>(
        Dialect::Eof,
        &[(
            "0,,0,0,0,0\n".repeat(6),
            "1:1: this line has 5 numbers, but a row has 6; a cell that is left empty does not count",
        )],
    );
}

#[test]
fn digits_of_other_keyboards() {
    let typed = |zero: u32| -> String {
        let digit = |plain: char| char::from_u32(zero + plain.to_digit(10)?);
        SAMPLE.chars().map(|plain| digit(plain).unwrap_or(plain)).collect()
    };
    let wide = typed(0xff10);
    let files =
        [wide.replace(' ', "；"), wide.replace(' ', "\u{3000}"), typed(0x660), typed(0x966)];
    check_spellings::<Solitaire>(&sample(), &files);
    assert_eq!(
        text::validate::<Solitaire>(Default::default(), Dialect::Eof, wide).unwrap_err().message,
        "expected `4`, found U+FF14, which only looks like `4`"
    );
}

#[test]
fn a_terminator_gets_a_hint_that_works() {
    let off = |row| format!("3:1: row {row} is off the board, whose rows are 1 to 8");
    let hint =
        "if line 3 is a terminator and no case, remove it or pass --cases terminated --terminator=";
    let zeros = "0 0 0 0 0 0 0 0";
    check_errors::<Solitaire>(
        Dialect::Eof,
        &[
            (format!("{SAMPLE}{zeros}\n"), &*format!("{}; {hint}'{zeros}'", off(0))),
            (format!("{SAMPLE}-1"), &format!("{}; {hint}'-1'", off(-1))),
            (
                format!("{SAMPLE}{zeros}\n{zeros}"),
                &format!("{}; if a terminator and no case starts on line 3, remove it", off(0)),
            ),
            (format!("{SAMPLE}{zeros}\n{SAMPLE}"), &off(0)),
        ],
    );
    let file = format!("{SAMPLE}{zeros}\n");
    let reader = Reader::<Solitaire>::new(Default::default(), Dialect::Eof, file.as_bytes());
    assert_eq!(reader.terminated_by(zeros).collect::<Vec<_>>(), [Ok(sample())]);
}

#[test]
fn no_line_with_part_of_a_case_is_offered_as_a_title_or_read_askew() {
    check_errors::<Solitaire>(
        Dialect::Eof,
        &[
            ("start: 4 5 4 4 5 4 6 5", "1:1: expected a whole number, found `start:`"),
            (
                "7 4 5 4 4 5 4 6 5 2 4 3 3 8 1 1 8",
                "1:1: this line has 17 numbers, but a position has 8",
            ),
            (
                "r1,r2,r3,r4,c1,c2,c3,c4",
                "1:1: expected numbers in the order row, column, row, column, found `r1`; if this line is only a title or a header, start it with #",
            ),
        ],
    );
    check_errors::<Eight>(
        Dialect::Eof,
        &[
            ("easy 123456780", "1:1: expected a tile from 1 to 8, or x, found `easy`"),
            ("1 2 3 4 5 6 7 8 0 1", "1:1: this line has 10 numbers, but a row has 3"),
        ],
    );
    check_errors::<RushHour>(
        Dialect::Eof,
        &[(
            "easy ............AA......................",
            "1:1: expected a whole number, found `easy`",
        )],
    );
}
