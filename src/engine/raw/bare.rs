//! A graph that is nothing but its moves, for the built-in puzzles' own sweeps.

use super::{Graph, NamedMove, Successors};

/// States of `N` bytes, and a function that appends those one move from a state. None is solved.
pub(crate) struct Bare<const N: usize, F>(pub(crate) F);

impl<const N: usize, F: Fn([u8; N], &mut Vec<u8>) + Send + Sync> Graph for Bare<N, F> {
    fn width(&self) -> usize {
        N
    }

    fn fixed(&self) -> &[u8] {
        &[]
    }

    fn write(&self, start: &[u8], out: &mut String) {
        *out += &format!("{start:?}\n");
    }

    fn expand(&self, states: &[u8], out: &mut Successors) {
        out.clear();
        for &state in states.as_chunks().0 {
            self.0(state, &mut out.states);
            out.ends.push((out.states.len() / N) as u32);
        }
        if out.wants_kinds {
            out.kinds.resize(out.len(), "");
        }
    }

    fn solved(&self, states: &[u8], out: &mut Vec<bool>) {
        out.clear();
        out.resize(states.len() / N, false);
    }

    fn named(&self, state: &[u8]) -> Vec<NamedMove> {
        let mut all = Successors::default();
        self.expand(state, &mut all);
        let nameless =
            |next: &[u8]| NamedMove { kind: "", name: String::new(), cost: 1, next: next.into() };
        all.states.chunks(N).map(nameless).collect()
    }
}
