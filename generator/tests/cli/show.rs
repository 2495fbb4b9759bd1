//! Tests of `show`, and of the pictures that the docs hold.

use std::fs;

use sha2::{Digest, Sha256};

use crate::support::{Run, hardcase, run, snapshot};

/// Cases with only one shortest solution, so that no picture depends on a solver's choices.
const JUMP_THEN_STEP: &str = "1 1 1 2\n1 2 2 3\n";
const SMALL_SOLITAIRE: &str = "solitaire --size 3 --pieces 2";
const GIVE_WAY: &str = "ooooAABoooBoxooo";
const WALLED_IN: &str = "ooooAAxooooooooo";
const SMALL_RUSH_HOUR: &str = "rush-hour --size 4";

const RED: [u8; 3] = [0xd4, 0x2a, 0x2a];
const BLUE: [u8; 3] = [0x25, 0x63, 0xb8];

/// Runs `show --out`, and gives the file if one was written.
fn try_draw(arguments: &str, input: &str, name: &str) -> (Run, Option<Vec<u8>>) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = hardcase(&format!("show {arguments} --out"));
    let run = Run::of(command.arg(folder.path().join(name)).write_stdin(input));
    let place = format!("{}{}", folder.path().display(), std::path::MAIN_SEPARATOR);
    let run = Run { stderr: run.stderr.replace(&place, ""), ..run };
    (run, fs::read(folder.path().join(name)).ok())
}

pub fn draw(arguments: &str, input: &str, name: &str) -> Vec<u8> {
    let (run, file) = try_draw(arguments, input, name);
    assert_eq!(run.success(), "");
    file.expect("the file is written")
}

pub fn svg(arguments: &str, input: &str) -> String {
    String::from_utf8(draw(arguments, input, "out.svg")).unwrap()
}

pub fn captions(svg: &str) -> Vec<&str> {
    let lines = svg.lines().filter(|line| line.starts_with("<g transform"));
    lines.map(|line| line.trim_end_matches("</text></g>").rsplit('>').next().unwrap()).collect()
}

#[derive(Clone, PartialEq)]
pub struct Image {
    pub width: usize,
    pixels: Vec<[u8; 3]>,
    pixels_per_cell: usize,
}

impl Image {
    pub fn of_png(bytes: &[u8]) -> Self {
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut buffer = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut buffer).unwrap().width as usize;
        Self { width, pixels: buffer.as_chunks().0.to_vec(), pixels_per_cell: 56 }
    }

    /// What a viewer shows at each pause of a GIF.
    pub fn pauses_of_gif(bytes: &[u8]) -> Vec<Self> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(bytes).unwrap();
        let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
        let mut screen = Self { width, pixels: vec![[0; 3]; width * height], pixels_per_cell: 48 };
        let mut pauses = Vec::new();
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let [left, top, columns] = [frame.left, frame.top, frame.width].map(usize::from);
            for (index, &[red, green, blue, alpha]) in frame.buffer.as_chunks().0.iter().enumerate()
            {
                if alpha > 0 {
                    let at = (top + index / columns) * width + left + index % columns;
                    screen.pixels[at] = [red, green, blue];
                }
            }
            if frame.delay > 10 {
                pauses.push(screen.clone());
            }
        }
        pauses
    }

    /// The squares, counted from 1, that show a colour a little above and left of their centre.
    fn squares_of(&self, colour: [u8; 3]) -> Vec<(usize, usize)> {
        let cell = self.pixels_per_cell;
        let squares = (1..self.pixels.len() / self.width / cell)
            .flat_map(|row| (1..self.width / cell).map(move |column| (row, column)));
        let pixel = |row, column| (row * cell + cell / 20) * self.width + column * cell + cell / 7;
        squares.filter(|&(row, column)| self.pixels[pixel(row, column)] == colour).collect()
    }
}

#[test]
fn the_terminal_shows_every_case_and_move() {
    let solitaire =
        run(&format!("show {SMALL_SOLITAIRE}"), format!("{JUMP_THEN_STEP}1 1 2 2 2 2 1 1"));
    snapshot("show_solitaire", &solitaire.transcript());
    let rush_hour = run(&format!("show {SMALL_RUSH_HOUR}"), format!("{GIVE_WAY}\n{WALLED_IN}"));
    snapshot("show_rush_hour", &rush_hour.transcript());
}

#[test]
fn wide_ids_and_slides_stay_in_their_columns() {
    let board = "0 0 0 0\n1 1 255 0\n0 0 255 0\n12 12 0 0\n";
    snapshot("show_wide_ids", &run("show rush-hour --size 4 --metric slides", board).transcript());
}

#[test]
fn no_line_of_the_hardest_board_passes_80_columns() {
    let text = run("show rush-hour --goal touch", "BBBCDEFGGCDEF.AADEHHI....JI.KK.JLLMM").success();
    assert!(text.contains("Distance 93, verdict -1") && text.contains("move 93: A+1"));
    assert!(
        text.lines().all(|line| line.len() <= 80 && line.is_ascii() && line == line.trim_end())
    );
}

#[test]
fn no_solution_keeps_the_answer_out() {
    let text = run(&format!("show {SMALL_RUSH_HOUR} --no-solution"), WALLED_IN).success();
    assert!(text.contains("[A][A]###") && !text.contains("solution") && !text.contains("verdict"));
    let arguments = format!("{SMALL_RUSH_HOUR} --no-solution");
    assert_eq!(captions(&svg(&arguments, WALLED_IN)), [""; 0]);
    assert_eq!(
        captions(&svg(&arguments, &format!("{GIVE_WAY}\n{WALLED_IN}"))),
        ["case 1", "case 2"]
    );
}

#[test]
fn a_strip_has_every_position_of_every_case() {
    let input = format!("{GIVE_WAY}\n{WALLED_IN}\nooooooAAoooooooo");
    let strip = svg("rush-hour --size 4 --goal touch --metric slides", &input);
    let expected = [
        "case 1: start",
        "case 1: move 1 of 2",
        "case 1: move 2 of 2",
        "case 2: no solution",
        "case 3: already solved",
    ];
    assert_eq!(captions(&strip), expected);
}

#[test]
fn a_png_has_the_pieces_on_their_squares() {
    let sample = "4 4 4 5 5 4 6 5\n2 4 3 3 3 6 4 6\n";
    let image = Image::of_png(&draw("solitaire --no-solution", sample, "OUT.PNG"));
    assert_eq!(image.squares_of(BLUE), [(4, 4), (4, 5), (5, 4), (6, 5)]);
    assert_eq!(image.squares_of([0xff, 0xe9, 0xb0]), [(2, 4), (3, 3), (3, 6), (4, 6)]);
}

#[test]
fn a_gif_drives_the_red_car_off_the_board_and_goes_on_to_the_next_case() {
    let input = format!("{GIVE_WAY}\n{WALLED_IN}");
    let pauses = Image::pauses_of_gif(&draw(SMALL_RUSH_HOUR, &input, "out.gif"));
    let cars: Vec<_> = pauses.iter().map(|image| image.squares_of(RED)).collect();
    assert_eq!(cars, [1, 1, 2, 3, 4, 5, 1].map(|column| vec![(2, column), (2, column + 1)]));
}

#[test]
fn the_bytes_are_the_same_everywhere() {
    let mut sums = String::new();
    for (arguments, input) in [(SMALL_SOLITAIRE, JUMP_THEN_STEP), (SMALL_RUSH_HOUR, GIVE_WAY)] {
        for name in ["out.svg", "out.png", "out.gif"] {
            let sum = Sha256::digest(draw(arguments, input, name));
            sums += &format!("{sum:x} {arguments} {name}\n");
        }
    }
    snapshot("show_checksums", &sums);
}

#[test]
fn the_smallest_and_largest_boards_draw_in_every_medium() {
    let largest = format!("{}xBBCCCoD{}ooooAAoo", "o".repeat(40), "oooooooD");
    for (arguments, input, moves) in [
        ("solitaire --size 2 --pieces 1 --limit 0", "1 1 2 2", 2),
        ("solitaire --size 2 --pieces 4", "1 1 1 2 2 1 2 2\n2 2 2 1 1 2 1 1", 0),
        ("rush-hour --size 8 --exit-row 8 --metric slides --limit none", &largest, 1),
    ] {
        assert_eq!(captions(&svg(arguments, input)).len(), moves + 1);
        assert_eq!(Image::pauses_of_gif(&draw(arguments, input, "out.gif")).len(), moves + 1);
        assert!(Image::of_png(&draw(arguments, input, "out.png")).width > 100);
        assert!(draw(arguments, input, "out.html").ends_with(b"</html>\n"));
    }
}

#[test]
fn board_strings_go_out_and_come_back() {
    let grid = "0 0 0 0\n1 1 2 0\n0 0 2 0\n-1 0 0 0\n";
    let show = |flags: &str, input: &str| run(&format!("show {SMALL_RUSH_HOUR} {flags}"), input);
    assert_eq!(show("--print string", &grid.repeat(2)).success(), "ooooAABoooBoxooo\n".repeat(2));
    assert_eq!(show("--print input", "05 ....aab...b.x... 9").success(), grid);
    for form in ["string", "input"] {
        let flags = format!("--cases counted --print {form}");
        let once = show(&flags, &format!("2\n{grid}{grid}")).success();
        assert_eq!(
            show("--cases counted --print input", &once).success(),
            format!("2\n{grid}{grid}")
        );
    }

    let renamed = show("--print string", &grid.replace('2', "200"));
    assert!(renamed.stderr.contains("<stdin>:1:1: the pieces are renamed"), "{}", renamed.stderr);
    assert_eq!(renamed.success(), "ooooAABoooBoxooo\n");
}

#[test]
fn refusals_name_their_cause_and_write_nothing() {
    let crowd: String =
        (0..64).map(|cell| format!("{} ", cell / 2 + 1) + ["", "\n"][cell % 8 / 7]).collect();
    let mut transcript =
        run("show rush-hour --size 8 --exit-row 1 --print string", crowd).transcript();
    for (flags, input, name) in [
        ("", WALLED_IN.to_owned(), "out.jpg"),
        ("", WALLED_IN.to_owned(), "out"),
        ("--no-solution", WALLED_IN.to_owned(), "out.gif"),
        ("", String::new(), "out.svg"),
        ("", format!("{WALLED_IN}\nooooAABooooooooo"), "out.html"),
        ("", format!("{WALLED_IN}\n").repeat(501), "out.png"),
    ] {
        let (run, file) = try_draw(&format!("{SMALL_RUSH_HOUR} {flags}"), &input, name);
        assert_eq!((run.status, file), (2, None));
        transcript += &run.transcript();
    }
    snapshot("show_refusals", &transcript);
}

#[test]
fn the_pictures_in_the_docs_are_what_their_commands_make() {
    for (name, arguments, input) in [
        (
            "rush-hour.gif",
            "show rush-hour --metric slides --out",
            "BBoooGCooEoGCAAEoGCooEooDoooHHDoFFFo",
        ),
        ("solitaire-moves.svg", "show solitaire --out", "4 4 4 5 5 4 6 5 2 4 3 3 3 6 4 6"),
        ("solitaire-distances.svg", "atlas solitaire --plot", ""),
        ("rush-hour-distances.svg", "atlas rush-hour --plot", ""),
    ] {
        let folder = tempfile::tempdir().unwrap();
        Run::of(hardcase(arguments).arg(name).current_dir(&folder).write_stdin(input)).success();
        let stored = fs::read(format!("{}/../docs/images/{name}", env!("CARGO_MANIFEST_DIR")));
        assert!(
            stored.ok() == Some(fs::read(folder.path().join(name)).unwrap()),
            "stale; run: echo {input} | hardcase {arguments} docs/images/{name}"
        );
    }
}
