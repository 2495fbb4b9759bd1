//! Two small own puzzles for the unit tests.

use std::fmt::Write;

use hardcase::engine::{Choices, Definition, Input, Moves, ParseError};

/// Measure out some litres with two pots. No reached state is a case.
#[derive(Hash)]
pub(super) struct Pots {
    sizes: [u8; 2],
    wanted: u8,
}

impl Definition for Pots {
    const NAME: &'static str = "pots";
    type State = [u8; 2];

    fn read(input: &mut Input<'_>) -> Result<(Self, [u8; 2]), ParseError> {
        let sizes = [input.integer("A", 1, 12)?, input.integer("B", 1, 12)?];
        let wanted = input.integer("C", 1, 12)?;
        input.require(wanted <= sizes[0].max(sizes[1]), "C fits in a pot")?;
        Ok((Self { sizes, wanted }, [0, 0]))
    }

    fn write(&self, _: &[u8; 2], out: &mut String) {
        writeln!(out, "{} {} {}", self.sizes[0], self.sizes[1], self.wanted).unwrap();
    }

    fn build(pick: &mut Choices<'_>) -> (Self, [u8; 2]) {
        let [a, b, wanted] = ["A", "B", "C"].map(|name| pick.named(name, 1, 12));
        (Self { sizes: [a, b], wanted }, [0, 0])
    }

    fn moves(&self, now: &[u8; 2], out: &mut Moves<[u8; 2]>) {
        for (pot, other) in [(0, 1), (1, 0)] {
            let with = |here, there| if pot == 0 { [here, there] } else { [there, here] };
            let flow = now[pot].min(self.sizes[other] - now[other]);
            out.add(with(self.sizes[pot], now[other]), "FILL({})", pot + 1);
            out.add(with(0, now[other]), "DROP({})", pot + 1);
            out.add(with(now[pot] - flow, now[other] + flow), "POUR({},{})", (pot + 1, other + 1));
        }
    }

    fn solved(&self, now: &[u8; 2]) -> bool {
        now.contains(&self.wanted)
    }
}

/// Two skaters slide until something stops them, and the first must stop on the flag.
#[derive(Hash)]
pub(super) struct Ice {
    columns: u8,
    flag: u8,
    rocks: Vec<bool>,
}

impl Definition for Ice {
    const NAME: &'static str = "ice";
    type State = [u8; 2];

    fn read(input: &mut Input<'_>) -> Result<(Self, [u8; 2]), ParseError> {
        let (rows, columns) = (input.integer("rows", 2, 5_u8)?, input.integer("columns", 2, 5)?);
        let cells = (0..rows * columns).map(|_| input.symbol(".#ABF"));
        let cells: String = cells.collect::<Result<_, _>>()?;
        let marks = ['A', 'B', 'F'];
        input.require(
            marks.iter().all(|&mark| cells.matches(mark).count() == 1),
            "one each of A, B and F",
        )?;
        input.note("rocks", cells.matches('#').count());
        let [a, b, flag] = marks.map(|mark| cells.find(mark).unwrap() as u8);
        Ok((Self { columns, flag, rocks: cells.chars().map(|cell| cell == '#').collect() }, [a, b]))
    }

    fn write(&self, start: &[u8; 2], out: &mut String) {
        writeln!(out, "{} {}", self.rocks.len() as u8 / self.columns, self.columns).unwrap();
        let marks = [(start[0], 'A'), (start[1], 'B'), (self.flag, 'F')];
        for (cell, &is_rock) in (0..).zip(&self.rocks) {
            let ground = if is_rock { '#' } else { '.' };
            out.push(marks.iter().find(|mark| mark.0 == cell).map_or(ground, |mark| mark.1));
            out.extend(((cell + 1) % self.columns == 0).then_some('\n'));
        }
    }

    fn build(pick: &mut Choices<'_>) -> (Self, [u8; 2]) {
        let (rows, columns) = (pick.named("rows", 2, 5_u8), pick.named("columns", 2, 5));
        let [a, b, flag] = [(); 3].map(|()| pick.between(0, rows * columns - 1));
        let rocks = (0..rows * columns).map(|_| pick.chance(1, 5)).collect();
        (Self { columns, flag, rocks }, [a, b])
    }

    fn moves(&self, now: &[u8; 2], out: &mut Moves<[u8; 2]>) {
        let width = self.columns as i8;
        for who in 0..2 {
            for (name, by) in [("{}U", -width), ("{}D", width), ("{}L", -1), ("{}R", 1)] {
                let mut next = *now;
                while let Some(ahead) = next[who].checked_add_signed(by)
                    && self.rocks.get(usize::from(ahead)) == Some(&false)
                    && (by.abs() == width || ahead / self.columns == now[who] / self.columns)
                    && ahead != now[1 - who]
                {
                    next[who] = ahead;
                }
                out.add(next, name, who + 1);
            }
        }
    }

    fn solved(&self, now: &[u8; 2]) -> bool {
        now[0] == self.flag
    }
}
