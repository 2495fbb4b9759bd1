//! Solutions as an animated GIF.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::shape::{Point, corner_of};
use super::story::{Frame, numbered};
use super::{Scene, Sprite, Story, View};

const PIXELS_PER_CELL: i32 = 48;
/// A large scene gets fewer pixels for a square, so that no side of the picture has more than this.
const MOST_PIXELS: i32 = 900;
/// A longer solution shows only some of its positions.
const MOST_FRAMES: usize = 400;
/// In a longer solution pieces jump and do not glide, and the pauses are shorter.
const MOST_GLIDES: usize = 120;
/// How far a move has come in each of its pictures, in percent. It starts and ends gently.
const GLIDE: [i32; 6] = [7, 26, 50, 74, 93, 100];
/// Times, in hundredths of a second.
const GLIDE_TIME: u16 = 3;
const PAUSE_BETWEEN_MOVES: u16 = 24;
const PAUSE_IN_A_HURRY: u16 = 12;
/// Where only the caption changes, it must stay long enough to be read.
const PAUSE_TO_READ: u16 = 100;
const PAUSE_AT_ENDS: u16 = 150;
/// The palette index of a pixel that stays as it was.
const UNCHANGED: u8 = 0;

type Rgb = [u8; 3];

/// How many positions of a story its animation shows.
pub(crate) fn gif_frames(story: &Story) -> usize {
    story.frame_count(MOST_FRAMES)
}

/// Plays the stories one after another, for ever.
pub(crate) fn gif(stories: &[Story]) -> Vec<u8> {
    let views = stories.iter().map(|story| View::of_whole(&story.scene).captioned(&story.scene));
    let view = views.fold(View::default(), View::joined);
    let blank = Canvas::new(view.width, view.height, view.scale(PIXELS_PER_CELL, MOST_PIXELS));
    let mut film = Film::new(&blank);
    for (case, story) in numbered(stories) {
        let (scene, mut backdrop) = (&story.scene, blank.clone());
        for (sprite, spot) in scene.backdrop() {
            backdrop.place(&sprite, in_view(corner_of(spot)));
        }
        let glides = story.moves.len() <= MOST_GLIDES && !scene.is_large();
        let pause = match glides {
            true if scene.hides_moves() => PAUSE_TO_READ,
            true => PAUSE_BETWEEN_MOVES,
            false => PAUSE_IN_A_HURRY,
        };
        for frame in story.frames(MOST_FRAMES) {
            let mut still = backdrop.clone();
            still.draw(&scene.caption(story.caption(&frame, case)), in_view((0, 0)));
            let is_end = frame.number == 0 || frame.number == story.moves.len();
            let pause = if is_end { PAUSE_AT_ENDS } else { pause };
            if glides {
                glide(&mut film, still, &frame, pause);
            } else {
                jump(&mut film, still, scene, &frame, pause);
            }
        }
    }
    film.encoder.into_inner().expect("a vector takes any bytes")
}

fn in_view((x, y): Point) -> Point {
    (x + View::LEAD, y + View::LEAD)
}

/// Adds a frame, with the signs of its last move.
fn jump(film: &mut Film, mut still: Canvas, scene: &Scene, frame: &Frame, pause: u16) {
    for (sprite, spot) in frame.sprites(scene) {
        still.place(&sprite, in_view(corner_of(spot)));
    }
    film.add(still, pause);
}

/// Adds the pictures that lead up to a frame, and pauses on it.
fn glide(film: &mut Film, mut still: Canvas, frame: &Frame, pause: u16) {
    let mut gliding = Vec::new();
    for (index, &(piece, corner)) in frame.pieces.iter().enumerate() {
        let Some(to) = corner.map(corner_of) else { continue };
        match frame.moved.iter().find(|moved| moved.0 == index).and_then(|moved| moved.1) {
            Some(from) => gliding.push((Sprite::Piece(piece), corner_of(from), to)),
            None => still.place(&Sprite::Piece(piece), in_view(to)),
        }
    }
    if gliding.is_empty() {
        return film.add(still, pause);
    }
    for percent in GLIDE {
        let between = |from: i32, to: i32| from + (to - from) * percent / 100;
        let mut picture = still.clone();
        for (sprite, from, to) in &gliding {
            picture.place(sprite, in_view((between(from.0, to.0), between(from.1, to.1))));
        }
        film.add(picture, if percent == 100 { pause } else { GLIDE_TIME });
    }
}

/// A GIF in the making. Each picture stores only what differs from the one before.
struct Film {
    encoder: gif::Encoder<Vec<u8>>,
    shown: Option<Canvas>,
}

impl Film {
    fn new(size: &Canvas) -> Self {
        let encoder = gif::Encoder::new(Vec::new(), size.width as u16, size.height as u16, &[]);
        let mut encoder = encoder.expect("a vector takes any bytes");
        encoder.set_repeat(gif::Repeat::Infinite).expect("a vector takes any bytes");
        Self { encoder, shown: None }
    }

    fn add(&mut self, picture: Canvas, delay: u16) {
        let width = picture.width;
        let mut changes = Vec::new();
        for (row, pixels) in picture.pixels.chunks(width).enumerate() {
            let before = self.shown.as_ref().map(|shown| &shown.pixels[row * width..][..width]);
            if before != Some(pixels) {
                let columns =
                    (0..width).filter(|&at| before.is_none_or(|old| old[at] != pixels[at]));
                changes.extend(columns.map(|column| (column, row, pixels[column])));
            }
        }
        let span = |of: fn(&(usize, usize, Rgb)) -> usize| {
            let least = changes.iter().map(of).min().unwrap_or(0);
            (least, changes.iter().map(of).max().unwrap_or(0) - least + 1)
        };
        let ((left, columns), (top, rows)) = (span(|change| change.0), span(|change| change.1));
        let (palette, indexes) = palette(changes.iter().map(|change| change.2));
        let mut buffer = vec![UNCHANGED; columns * rows];
        for (column, row, colour) in changes {
            buffer[(row - top) * columns + column - left] = indexes[&colour];
        }
        let frame = gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: columns as u16,
            height: rows as u16,
            palette: Some(palette.into_flattened()),
            buffer: buffer.into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).expect("the frame is well formed");
        self.shown = Some(picture);
    }
}

/// The commonest colours, after the one for [`UNCHANGED`], and the nearest of them to each colour.
fn palette(pixels: impl Iterator<Item = Rgb>) -> (Vec<Rgb>, FxHashMap<Rgb, u8>) {
    let mut counts = FxHashMap::<Rgb, u32>::default();
    pixels.for_each(|pixel| *counts.entry(pixel).or_default() += 1);
    let mut colours: Vec<Rgb> = counts.keys().copied().collect();
    colours.sort_by_key(|colour| (Reverse(counts[colour]), *colour));
    let palette: Vec<Rgb> = [[0; 3]].iter().chain(&colours).copied().take(256).collect();
    let nearest = |colour: Rgb| {
        let gap = |&index: &usize| -> u32 {
            (0..3).map(|part| u32::from(palette[index][part].abs_diff(colour[part])).pow(2)).sum()
        };
        (1..palette.len()).min_by_key(gap).expect("a colour is in the palette") as u8
    };
    let indexes = colours.into_iter().map(|colour| (colour, nearest(colour))).collect();
    (palette, indexes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_past_a_full_palette_take_the_nearest() {
        let common = (0..255).flat_map(|red| [[red, 0, 0]; 2]);
        let (palette, indexes) = palette(common.chain([[70, 3, 0]]));
        assert_eq!(palette.len(), 256);
        assert_eq!(palette[usize::from(indexes[&[70, 3, 0]])], [70, 0, 0]);
        assert!(indexes.values().all(|&index| index != UNCHANGED), "black is not see-through");
    }
}
