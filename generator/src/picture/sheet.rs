//! Still pictures: every frame of some stories, laid out like a comic strip.

use std::collections::BTreeMap;

use super::canvas::Canvas;
use super::shape::{CELL, Point, SVG_STYLE, Shape, corner_of};
use super::sprite::{INK, PAPER};
use super::story::numbered;
use super::{Sprite, Story, View};
use crate::base::files::checksum;

const PANELS_IN_A_ROW: usize = 4;
/// Pixels for a square. Each is a multiple of 4, so that squares start on whole pixels.
const LONE_SCALE: i32 = 56;
const STRIP_SCALE: i32 = 36;
/// A large scene gets fewer pixels for a square, so that no side of a panel has more than this.
const PANEL_PIXELS: i32 = 1100;
/// Moves that have no panel of their own are listed in lines of so many characters, up to so many.
const LISTING_WIDTH: usize = 60;
const LISTING_LINES: usize = 20;
/// The height of a digit in such a line, and of the line.
const LISTING_DIGIT: i32 = 28;
const LISTING_LINE: i32 = 60;

pub(crate) struct Sheet {
    width: i32,
    height: i32,
    pixels_per_cell: i32,
    sprites: Vec<(Sprite, Point)>,
    captions: Vec<(Shape, Point)>,
}

impl Sheet {
    /// Each solution starts a row of its own. Cases with no moves to show share rows.
    pub(crate) fn new(stories: &[Story]) -> Self {
        let has_moves = stories.iter().any(|story| !story.moves.is_empty());
        let usual = if has_moves || stories.len() > 1 { STRIP_SCALE } else { LONE_SCALE };
        let views = stories.iter().map(|story| View::of_start(&story.scene));
        let pixels_per_cell = views.fold(View::default(), View::joined).scale(usual, PANEL_PIXELS);
        let mut sheet = Self {
            width: 0,
            height: 0,
            pixels_per_cell,
            sprites: Vec::new(),
            captions: Vec::new(),
        };
        let (mut left, mut top, mut in_row) = (0, 0, 0);
        for (case, story) in numbered(stories) {
            let (scene, backdrop) = (&story.scene, story.scene.backdrop());
            for frame in story.panels() {
                if in_row == PANELS_IN_A_ROW || (has_moves && frame.number == 0) {
                    (left, top, in_row) = (0, sheet.height, 0);
                }
                let (x, y) = (left + View::LEAD, top + View::LEAD);
                for (sprite, spot) in backdrop.iter().cloned().chain(frame.sprites(scene)) {
                    let corner = corner_of(spot);
                    sheet.sprites.push((sprite, (x + corner.0, y + corner.1)));
                }
                let caption = story.caption(&frame, case);
                let mut view = View::of_frame(scene, &frame);
                if !caption.is_empty() {
                    sheet.captions.push((scene.caption(caption), (x, y)));
                    view = view.captioned(scene);
                }
                (left, in_row) = (left + view.width, in_row + 1);
                sheet.width = sheet.width.max(left);
                sheet.height = sheet.height.max(top + view.height);
            }
            sheet.list_moves(story);
        }
        sheet
    }

    /// Writes the moves below all else, unless each has its panel.
    fn list_moves(&mut self, story: &Story) {
        let mut lines = story.listing(LISTING_WIDTH);
        if lines.len() > LISTING_LINES {
            lines.truncate(LISTING_LINES - 1);
            lines.push(format!("and so on, to move {}", story.moves.len()));
        }
        let zoom = story.scene.zoom();
        for line in lines {
            // No line of letters is wider than this many digits are tall.
            let width =
                (line.chars().count() as i32).max(LISTING_WIDTH as i32) * LISTING_DIGIT * 4 / 5;
            let centre = (width * zoom / 2, LISTING_LINE * zoom / 2);
            let text = Shape::Text(line, centre, LISTING_DIGIT * zoom, INK);
            self.captions.push((text, (0, self.height)));
            self.width = self.width.max(width * zoom);
            self.height += LISTING_LINE * zoom;
        }
    }

    /// How many pixels its PNG has.
    pub(crate) fn pixels(&self) -> u64 {
        let pixels = |units: i32| units as u64 * self.pixels_per_cell as u64 / CELL as u64;
        pixels(self.width) * pixels(self.height)
    }

    pub(crate) fn svg(&self) -> String {
        let Self { width, height, .. } = *self;
        let pixels =
            |units: i32| i64::from(units) * i64::from(self.pixels_per_cell) / i64::from(CELL);
        let (mut ids, mut definitions, mut body) = (BTreeMap::new(), String::new(), String::new());
        for (sprite, (x, y)) in &self.sprites {
            let id = ids.entry(sprite).or_insert_with(|| {
                // An id follows from the look, so pictures that share a page cannot clash.
                let id = format!("s{}", &checksum(sprite.definition("").as_bytes())[..8]);
                definitions += &(sprite.definition(&id) + "\n");
                id
            });
            body += &format!("<use xlink:href=\"#{id}\" x=\"{x}\" y=\"{y}\"/>\n");
        }
        for (caption, (x, y)) in &self.captions {
            body += &format!("<g transform=\"translate({x} {y})\" {SVG_STYLE}>{caption}</g>\n");
        }
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
             width=\"{}\" height=\"{}\" viewBox=\"0 0 {width} {height}\">\n<defs>\n{definitions}</defs>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n{body}</svg>\n",
            pixels(width),
            pixels(height),
        )
    }

    pub(crate) fn png(&self) -> Vec<u8> {
        let mut canvas = Canvas::new(self.width, self.height, self.pixels_per_cell);
        self.sprites.iter().for_each(|(sprite, at)| canvas.place(sprite, *at));
        self.captions.iter().for_each(|(caption, at)| canvas.draw(caption, *at));
        super::png::encode(canvas.width, canvas.height, &canvas.pixels)
    }
}
