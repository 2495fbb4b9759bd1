//! The part of the plane that a picture shows, and where its caption goes.

use super::shape::{CELL, Shape};
use super::sprite::INK;
use super::story::Frame;
use super::{Mark, Scene};

/// A picture of up to so many squares a side has captions of the usual size.
const USUAL_SIDE: u16 = 14;
/// The least width for a caption that names a move.
const NAMED_CAPTION: i32 = 6 * CELL;

/// The size of a picture of a scene. The top left square's corner is the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct View {
    pub(crate) width: i32,
    pub(crate) height: i32,
}

impl View {
    /// The room above and to the left of the board, for the coordinates.
    pub(crate) const LEAD: i32 = 75;
    const MARGIN: i32 = 25;
    const CAPTION: i32 = 75;

    fn reaching(scene: &Scene, columns: u16) -> Self {
        let has_exit = scene.marks.iter().any(|&(mark, _)| mark == Mark::Exit);
        let columns = columns.max(scene.columns + u16::from(has_exit));
        let [width, height] = [columns, scene.rows]
            .map(|squares| Self::LEAD + i32::from(squares) * CELL + Self::MARGIN);
        Self { width, height }
    }

    /// The view that holds the start.
    pub(crate) fn of_start(scene: &Scene) -> Self {
        Self::reaching(scene, 0)
    }

    pub(super) fn of_frame(scene: &Scene, frame: &Frame) -> Self {
        Self::reaching(scene, frame.columns(scene))
    }

    /// The view that holds all that happens.
    pub(crate) fn of_whole(scene: &Scene) -> Self {
        let ends = scene.steps.iter().flatten().filter_map(|shift| {
            Some(shift.to?.column + u16::from(scene.pieces[shift.piece].0.columns))
        });
        Self::reaching(scene, ends.max().unwrap_or(0))
    }

    /// The least view that holds both.
    pub(super) fn joined(self, other: Self) -> Self {
        Self { width: self.width.max(other.width), height: self.height.max(other.height) }
    }

    /// The view with room for a caption below.
    pub(super) fn captioned(self, scene: &Scene) -> Self {
        let width = Self::LEAD + scene.caption_width() + Self::MARGIN;
        self.joined(Self { width, height: self.height + Self::CAPTION * scene.zoom() })
    }

    /// The most pixels for a square, up to `usual`, that keep each side within `most` pixels.
    pub(super) fn scale(self, usual: i32, most: i32) -> i32 {
        (most * CELL / self.width.max(self.height)).clamp(1, usual)
    }
}

impl Scene {
    /// How many times larger than usual lettering must be, to be read beside the whole scene.
    pub(crate) fn zoom(&self) -> i32 {
        self.rows.max(self.columns).div_ceil(USUAL_SIDE).into()
    }

    fn caption_width(&self) -> i32 {
        let least = if self.is_text { NAMED_CAPTION * self.zoom() } else { 0 };
        least.max(i32::from(self.columns) * CELL)
    }

    /// A caption under the scene, made small enough to fit the smallest boards.
    pub(super) fn caption(&self, text: String) -> Shape {
        let (width, bottom) = (self.caption_width(), i32::from(self.rows) * CELL);
        // On average a character is four fifths as wide as a digit is tall.
        let length = text.chars().count().max(1) as i32;
        let height = ((width + 2 * View::MARGIN) * 5 / (4 * length)).min(28 * self.zoom());
        // It stands under the middle of the grid, unless it would then stick out on the left.
        let middle =
            (i32::from(self.columns) * CELL / 2).max(length * height * 2 / 5 - View::MARGIN);
        Shape::Text(text, (middle, bottom + 56 * self.zoom()), height, INK)
    }
}
