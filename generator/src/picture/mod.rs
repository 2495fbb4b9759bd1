//! Pictures of a case and its solution.
//!
//! A puzzle describes a [`Scene`], or else its text is laid out as one, and all else is generic. A
//! [`Story`] plays the scene out in frames, sprites give each thing its look as shapes, and the
//! shapes become SVG or pixels. Only integers are used, so every platform writes the same bytes.

mod animation;
mod canvas;
mod font;
mod histogram;
mod layout;
mod png;
mod scene;
mod shape;
mod sheet;
mod sprite;
mod story;
mod terminal;
#[cfg(test)]
mod tests;
mod text_scene;
mod view;

pub(crate) use self::animation::{gif, gif_frames};
pub(crate) use self::histogram::{Chart, Histogram};
pub(crate) use self::scene::{Look, Mark, Piece, Scene, Spot};
pub(crate) use self::sheet::Sheet;
pub(crate) use self::sprite::Sprite;
pub(crate) use self::story::Story;
pub(crate) use self::view::View;
use crate::problem::{Case, Move, Problem, Solved, Verdict};

/// A figure may be at most so many times as tall as it is wide. A taller one is a list.
const TALLEST_FIGURE: u16 = 4;

/// A better way to draw a puzzle's cases than as their text.
pub(crate) trait Drawing: Sync {
    /// The case as a scene, with one step for each of these legal moves.
    fn scene(&self, problem: Problem, case: &Case, moves: &[Move]) -> Scene;

    /// These legal moves, under the names that the case's own text gave its pieces.
    fn notation(&self, problem: Problem, case: &Case, moves: &[Move]) -> Vec<String> {
        problem.puzzle.names(case, moves)
    }

    /// A move as it is written, and the rest of a sentence that says what it does.
    fn example(&self) -> (&'static str, &'static str);
}

impl Problem {
    fn drawing(self) -> Option<&'static dyn Drawing> {
        self.own()
    }

    fn scene(self, case: &Case, moves: &[Move], most_bytes: u64) -> Scene {
        match self.drawing() {
            Some(drawing) => drawing.scene(self, case, moves),
            None => text_scene::of(self, case, moves, most_bytes),
        }
    }

    /// See [`Drawing::notation`].
    pub(crate) fn notation(self, case: &Case, moves: &[Move]) -> Vec<String> {
        match self.drawing() {
            Some(drawing) => drawing.notation(self, case, moves),
            None => self.puzzle.names(case, moves),
        }
    }

    /// See [`Drawing::example`]. The names of a setter's own moves need no explaining to the setter.
    pub(crate) fn example_move(self) -> Option<(&'static str, &'static str)> {
        self.drawing().map(Drawing::example)
    }
}

/// A verdict in a word or two: the answer itself, unless that holds more than the verdict.
pub(crate) fn verdict_name(problem: Problem, verdict: Verdict) -> String {
    let template = problem.output.template(verdict).trim();
    let is_plain =
        !template.replace("{distance}", "").contains(['{', '\n']) && !template.is_empty();
    match verdict {
        _ if is_plain => problem.label(verdict),
        Verdict::Unsolved => "not solved".into(),
        Verdict::Solved | Verdict::At(_) => "solved".into(),
    }
}

/// The case and its solution for a terminal, with ANSI styles that `anstream` may strip.
pub(crate) fn terminal(problem: Problem, solved: &Solved) -> String {
    Story::solved(problem, solved).terminal()
}

/// The case alone as plain text, for a judge that cannot show a picture.
pub(crate) fn text(problem: Problem, case: &Case) -> String {
    anstream::adapter::strip_str(&Story::unsolved(problem, case).terminal()).to_string()
}

/// Whether a picture of the case says more than its text does.
pub(crate) fn is_grid(problem: Problem, case: &Case) -> bool {
    let scene = problem.scene(case, &[], 0);
    // A few numbers on each line are as likely a list of edges as a map, unless they are square.
    let is_table = scene.is_text && case.text().lines().all(|line| line.contains(' '));
    scene.board.is_some_and(|scene::Board { rows, columns, .. }| {
        let is_list = is_table && (columns < 3 || rows < 3 || (columns <= 4 && rows != columns));
        rows <= TALLEST_FIGURE * columns && !is_list
    })
}

/// The case alone, for a statement or the jury.
pub(crate) fn svg(problem: Problem, case: &Case) -> String {
    Sheet::new(&[Story::unsolved(problem, case)]).svg()
}

/// The case alone, for a statement.
pub(crate) fn png(problem: Problem, case: &Case) -> Vec<u8> {
    Sheet::new(&[Story::unsolved(problem, case)]).png()
}
