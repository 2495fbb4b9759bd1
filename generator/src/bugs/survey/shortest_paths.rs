//! One search from a shared end, which tells for thousands of cases at once what their solutions need.

use rustc_hash::FxHashMap;

use super::kinds::{Kinds, MoveKind};
use super::places::Places;
use crate::bugs::model::Packed;

/// The moves of a family of cases that share their start, or share their goals.
pub trait MoveGraph {
    /// How a state is held.
    type State: Packed;
    /// What [`MoveGraph::kinds`] needs to know of a move.
    type Move: Copy;

    /// Calls `visit` with each legal move and the state after it.
    fn moves(&self, state: Self::State, visit: impl FnMut(Self::Move, Self::State));

    /// Calls `visit` with each kind that a move belongs to. It leaves `state`, which is `depth` from the roots.
    fn kinds(&self, state: Self::State, step: Self::Move, depth: u32, visit: impl FnMut(MoveKind));

    /// Calls `visit` with the kind of each illegal way from `state` to a valid state, the moves that it
    /// counts for, and that state.
    fn shortcuts(&self, state: Self::State, visit: impl FnMut(MoveKind, u32, Self::State));
}

/// A move from one layer to the next, by places in those layers.
struct Edge<Move> {
    from: u32,
    to: u32,
    step: Move,
}

/// Every state near some roots, by distance, with every shortest way to it.
pub struct ShortestPaths<T: MoveGraph> {
    /// The number of each state, counted through all layers.
    places: Places<T::State>,
    /// The number of each layer's first state, and then that of the first beyond them.
    firsts: Vec<u32>,
    layers: Vec<Vec<T::State>>,
    /// The moves out of each layer but the last.
    edges: Vec<Vec<Edge<T::Move>>>,
}

impl<T: MoveGraph> ShortestPaths<T> {
    /// Searches to `depth`, or to the last layer that is complete within about `most_states`.
    pub fn new(graph: &T, roots: Vec<T::State>, depth: u32, most_states: usize) -> Self {
        let mut places = Places::default();
        roots.iter().for_each(|&root| _ = places.insert(root));
        let mut survey = Self {
            places,
            firsts: vec![0, roots.len() as u32],
            layers: vec![roots],
            edges: Vec::new(),
        };
        while survey.depth() < depth && survey.grow(graph, most_states) {}
        survey
    }

    fn grow(&mut self, graph: &T, most_states: usize) -> bool {
        let depth = self.depth() + 1;
        let (mut layer, mut edges) = (Vec::new(), Vec::new());
        let first = self.firsts[depth as usize];
        for (from, &state) in (0..).zip(&self.layers[depth as usize - 1]) {
            graph.moves(
                state,
                #[inline(always)]
                |step, next| {
                    let (number, is_new) = self.places.insert(next);
                    if is_new {
                        layer.push(next);
                    }
                    if let Some(to) = number.checked_sub(first) {
                        edges.push(Edge { from, to, step });
                    }
                },
            );
            if self.places.len() > most_states {
                return false;
            }
        }
        if layer.is_empty() {
            return false;
        }
        self.firsts.push(first + layer.len() as u32);
        self.layers.push(layer);
        self.edges.push(edges);
        true
    }

    /// The distance of the last layer.
    pub fn depth(&self) -> u32 {
        self.edges.len() as u32
    }

    /// The states at one distance.
    pub fn layer(&self, depth: u32) -> &[T::State] {
        &self.layers[depth as usize]
    }

    /// How many states were looked at.
    pub fn size(&self) -> usize {
        self.places.len()
    }

    /// The ways to the `most` states at `depth` that have the fewest, and so need the most.
    pub fn narrowest(&self, depth: u32, most: usize) -> Cone<T> {
        let mut ways = vec![1_u32; self.layers[0].len()];
        for (layer, edges) in self.layers[1..=depth as usize].iter().zip(&self.edges) {
            let mut next = vec![0_u32; layer.len()];
            for edge in edges {
                next[edge.to as usize] =
                    next[edge.to as usize].saturating_add(ways[edge.from as usize]);
            }
            ways = next;
        }
        let mut ranked: Vec<_> = ways.into_iter().zip(0..).collect();
        ranked.sort_unstable();
        self.cone(depth, ranked.into_iter().take(most).map(|(_, place)| place))
    }

    /// The ways to about `most` states at `depth`, spread evenly over their layer.
    pub fn spread(&self, depth: u32, most: usize) -> Cone<T> {
        let count = self.layers[depth as usize].len();
        self.cone(depth, (0..count as u32).step_by(count.div_ceil(most).max(1)))
    }

    fn cone(&self, depth: u32, targets: impl Iterator<Item = u32>) -> Cone<T> {
        let mut kept: Vec<u32> = targets.collect();
        let mut cone = Cone { layers: Vec::new(), edges: Vec::new() };
        for level in (0..=depth as usize).rev() {
            let layer = &self.layers[level];
            cone.layers.push(kept.iter().map(|&place| layer[place as usize]).collect());
            let Some(before) = level.checked_sub(1) else { break };
            let mut new_places = vec![None; layer.len()];
            (0..).zip(kept.drain(..)).for_each(|(new, old)| new_places[old as usize] = Some(new));
            // Edges are in the order of their sources, so those of one source are together.
            let renumbered = |&Edge { from, to, step }: &Edge<T::Move>| {
                let to = new_places[to as usize]?;
                if kept.last() != Some(&from) {
                    kept.push(from);
                }
                Some(Edge { from: kept.len() as u32 - 1, to, step })
            };
            cone.edges.push(self.edges[before].iter().filter_map(renumbered).collect());
        }
        cone.layers.reverse();
        cone.edges.reverse();
        cone
    }

    /// Each last state of `cone`, with kinds of illegal move of which a single one brings it nearer.
    /// Only illegal moves from the first `most_sources` states within `deepest_source` are tried.
    pub fn gains(
        &self,
        graph: &T,
        cone: &Cone<T>,
        deepest_source: u32,
        most_sources: usize,
    ) -> Vec<(T::State, Kinds)> {
        let mut landings = FxHashMap::default();
        let sources = (0..=deepest_source)
            .zip(&self.layers)
            .flat_map(|(level, layer)| layer.iter().map(move |&state| (level, state)));
        for (level, state) in sources.take(most_sources) {
            graph.shortcuts(state, |kind, moves, next| {
                let beyond = self.firsts.get((level + moves + 1) as usize).copied();
                if beyond.is_some_and(|beyond| self.places.get(next) >= Some(beyond)) {
                    landings.entry(next).or_insert(Kinds::NONE).insert(kind);
                }
            });
        }
        // A shortcut to a state also shortens the way to all that lies behind it.
        let mut gains = vec![Kinds::NONE; cone.layers[0].len()];
        for (layer, edges) in cone.layers[1..].iter().zip(&cone.edges) {
            let mut next: Vec<_> =
                layer.iter().map(|state| *landings.get(state).unwrap_or(&Kinds::NONE)).collect();
            edges.iter().for_each(|edge| next[edge.to as usize] |= &gains[edge.from as usize]);
            gains = next;
        }
        cone.with_last_states(gains)
    }
}

/// The part of a survey that lies on the shortest ways to some states of one layer.
pub struct Cone<T: MoveGraph> {
    layers: Vec<Vec<T::State>>,
    edges: Vec<Vec<Edge<T::Move>>>,
}

impl<T: MoveGraph> Cone<T> {
    /// Each last state, with the kinds that every shortest way to it has a move of.
    pub fn needs(&self, graph: &T) -> Vec<(T::State, Kinds)> {
        let mut needs = vec![Kinds::NONE; self.layers[0].len()];
        for (level, edges) in self.edges.iter().enumerate() {
            let mut next = vec![Kinds::ALL; self.layers[level + 1].len()];
            for &Edge { from, to, step } in edges {
                let mut this_way = needs[from as usize];
                let state = self.layers[level][from as usize];
                graph.kinds(state, step, level as u32, |kind| this_way.insert(kind));
                next[to as usize] &= &this_way;
            }
            needs = next;
        }
        self.with_last_states(needs)
    }

    fn with_last_states(&self, kinds: Vec<Kinds>) -> Vec<(T::State, Kinds)> {
        self.layers[self.edges.len()].iter().copied().zip(kinds).collect()
    }
}

/// For each kind, a state that has it and the most others.
pub fn richest<S: Copy>(states: &[(S, Kinds)]) -> Vec<(S, Kinds)> {
    let mut best = vec![(0, 0); Kinds::ROOM];
    for (index, (_, kinds)) in states.iter().enumerate() {
        let count = kinds.len();
        for kind in kinds.iter() {
            let best = &mut best[usize::from(kind)];
            *best = (count, index).max(*best);
        }
    }
    let mut picks: Vec<_> =
        best.into_iter().filter(|&(count, _)| count > 0).map(|(_, index)| index).collect();
    picks.sort_unstable();
    picks.dedup();
    picks.into_iter().map(|index| states[index]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Numbers, with a move of kind 1 that adds one and a move of kind 2 that doubles.
    /// An illegal move of kind 3 goes from 2 to 10, and one of kind 4 does what kind 1 does.
    struct Numbers;

    impl MoveGraph for Numbers {
        type State = u64;
        type Move = MoveKind;

        fn moves(&self, number: u64, mut visit: impl FnMut(MoveKind, u64)) {
            visit(1, number + 1);
            visit(2, number * 2);
        }

        fn kinds(&self, _: u64, kind: MoveKind, _: u32, mut visit: impl FnMut(MoveKind)) {
            visit(kind);
        }

        fn shortcuts(&self, number: u64, mut visit: impl FnMut(MoveKind, u32, u64)) {
            visit(4, 1, number + 1);
            if number == 2 {
                visit(3, 1, 10);
            }
        }
    }

    fn listed(states: Vec<(u64, Kinds)>) -> Vec<(u64, Vec<MoveKind>)> {
        states.into_iter().map(|(state, kinds)| (state, kinds.iter().collect())).collect()
    }

    #[test]
    fn a_kind_is_needed_only_if_every_shortest_way_has_it() {
        let survey = ShortestPaths::new(&Numbers, vec![1], 2, 100);
        // Either move takes 1 to 2.
        assert_eq!(listed(survey.spread(1, 9).needs(&Numbers)), [(2, vec![])]);
        assert_eq!(listed(survey.narrowest(2, 9).needs(&Numbers)), [(3, vec![1]), (4, vec![2])]);
    }

    #[test]
    fn a_shortcut_counts_for_all_that_lies_behind_it_and_only_if_it_gains() {
        let survey = ShortestPaths::new(&Numbers, vec![1], 5, 100);
        let mut gains = listed(survey.gains(&Numbers, &survey.spread(5, 99), 5, 100));
        gains.retain(|(_, kinds)| !kinds.is_empty());
        assert_eq!(gains, [(11, vec![3]), (20, vec![3])]);
    }

    #[test]
    fn a_layer_that_does_not_fit_is_left_out() {
        assert_eq!(ShortestPaths::new(&Numbers, vec![1], 9, 5).depth(), 2);
    }
}
