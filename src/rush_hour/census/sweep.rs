//! One backward search from all the goals of a unit at once, up to 64 boards to a step.

#[cfg(target_arch = "x86_64")]
use std::arch::is_x86_feature_detected as has;

use super::graph::{Graph, Strip};
use super::half::MOST_VEHICLES;
use super::tables::{CLASSES, slice};

/// Words are scanned for changes in pages of so many.
const PAGE: usize = 64;

/// Boards by their number of vertical vehicles.
pub(super) type Counts = [u64; 2 * MOST_VEHICLES + CLASSES];

/// Boards of one word that are first reached at the distance in hand.
#[derive(Clone, Copy)]
struct Arrival {
    word: u32,
    bits: u64,
}

impl Arrival {
    /// The index of its right filling.
    fn filling(self, strip: &Strip) -> usize {
        (self.word - strip.start - 1) as usize
    }
}

/// The boards at one distance from touching the exit.
pub(super) struct Level<'a> {
    pub distance: u32,
    pub counts: Counts,
    graph: &'a Graph,
    arrivals: &'a [Arrival],
}

impl Level<'_> {
    /// Visits each word's strip, right filling and bits. Goals may bring bits past the bound on
    /// vehicles, which are not in the counts.
    pub fn each_word(&self, mut visit: impl FnMut(&Strip, usize, u64)) {
        if self.distance == 0 {
            for strip in self.graph.strips.iter().filter(|strip| strip.at_goal) {
                (0..strip.length as usize).for_each(|filling| visit(strip, filling, !0));
            }
        }
        for arrival in self.arrivals {
            let strip = self.graph.strip_of(arrival.word);
            visit(strip, arrival.filling(strip), arrival.bits);
        }
    }
}

/// The search's memory.
#[derive(Default)]
pub(super) struct Sweep {
    reached: Vec<u64>,
    expanded: Vec<u64>,
    /// The pages that may have changed since they were last scanned.
    touched: Vec<bool>,
    arrivals: Vec<Arrival>,
}

/// Receives the levels in order.
type Report<'a> = &'a mut dyn FnMut(&Level);

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")
}

impl Sweep {
    /// Searches with the best instructions that this processor has.
    pub fn run(&mut self, graph: &Graph, report: Report) {
        #[cfg(target_arch = "x86_64")]
        if has_avx2() {
            if has!("avx512f") && has!("avx512dq") && has!("avx512vl") {
                // SAFETY: the processor has each feature that the function enables.
                return unsafe { self.run_avx512(graph, report) };
            }
            // SAFETY: the processor has each feature that the function enables.
            return unsafe { self.run_avx2(graph, report) };
        }
        self.run_portable(graph, report);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
    fn run_avx512(&mut self, graph: &Graph, report: Report) {
        use std::arch::x86_64::{_pdep_u64, _pext_u64};
        self.search(graph, report, |bits, from, to| _pdep_u64(_pext_u64(bits, from), to));
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn run_avx2(&mut self, graph: &Graph, report: Report) {
        use std::arch::x86_64::{_pdep_u64, _pext_u64};
        self.search(graph, report, |bits, from, to| _pdep_u64(_pext_u64(bits, from), to));
    }

    fn run_portable(&mut self, graph: &Graph, report: Report) {
        self.search(graph, report, super::tables::carry);
    }

    #[inline(always)]
    fn search(&mut self, graph: &Graph, report: Report, carry: impl Fn(u64, u64, u64) -> u64) {
        self.clear(graph);
        let mut counts = self.expand_goals(graph, &carry);
        for distance in 0.. {
            report(&Level { distance, counts, graph, arrivals: &self.arrivals });
            self.collect();
            if self.arrivals.is_empty() {
                return;
            }
            counts = self.expand(graph, &carry);
        }
    }

    fn clear(&mut self, graph: &Graph) {
        self.arrivals.clear();
        // A bound on vehicles cuts strips short. A move past the end of one carries no bits,
        // since it keeps the number of vehicles, but it still needs a word to land on.
        let longest = graph.strips.iter().map(|strip| strip.length).max();
        let words = (graph.words() + 1 + longest.unwrap_or(0) as usize).next_multiple_of(PAGE);
        for array in [&mut self.reached, &mut self.expanded] {
            array.clear();
            array.resize(words, 0);
        }
        self.touched.clear();
        self.touched.resize(words / PAGE, true);
        for strip in graph.strips.iter().filter(|strip| !strip.at_goal) {
            self.reached[strip.start as usize] = !0;
            self.expanded[strip.start as usize] = !0;
        }
    }

    /// Counts the goals, and marks their neighbours.
    #[inline(always)]
    fn expand_goals(&mut self, graph: &Graph, carry: &impl Fn(u64, u64, u64) -> u64) -> Counts {
        let mut counts = [0; _];
        for strip in graph.strips.iter().filter(|strip| strip.at_goal) {
            let left = &graph.left.words[strip.word as usize];
            let mut first = 0;
            for run in graph.fillings(strip).chunk_by(|a, b| a.vehicles == b.vehicles) {
                let fewest = usize::from(left.fewest + run[0].vehicles);
                let mut bits = 0;
                for (vehicles, class) in (fewest..=graph.budget).zip(left.classes) {
                    bits |= class;
                    counts[vehicles] += u64::from(class.count_ones()) * run.len() as u64;
                }
                for edge in slice(&graph.edges, &strip.edges) {
                    let carried = carry(bits, edge.from, edge.to);
                    for target in &graph.right.maps[edge.map as usize + first..][..run.len()] {
                        self.reached[(edge.strip + target) as usize] |= carried;
                    }
                }
                first += run.len();
            }
        }
        counts
    }

    /// Counts the arrivals, and marks their neighbours.
    #[inline(always)]
    fn expand(&mut self, graph: &Graph, carry: &impl Fn(u64, u64, u64) -> u64) -> Counts {
        let mut counts = [0; _];
        let (reached, touched) = (&mut self.reached[..], &mut self.touched[..]);
        let maps = &graph.right.maps[..];
        let mut rest = &self.arrivals[..];
        while let Some(head) = rest.first() {
            let strip = graph.strip_of(head.word);
            let left = &graph.left.words[strip.word as usize];
            let fillings = graph.fillings(strip);
            let mut in_strip = 0;
            for arrival in rest {
                let Some(right) = fillings.get(arrival.filling(strip)) else { break };
                let fewest = usize::from(left.fewest + right.vehicles);
                for (count, class) in counts[fewest..][..CLASSES].iter_mut().zip(left.classes) {
                    *count += u64::from((arrival.bits & class).count_ones());
                }
                in_strip += 1;
            }
            let batch;
            (batch, rest) = rest.split_at(in_strip);
            // Two at a time overlap their cache misses. An odd one is done twice, to no effect.
            for pair in batch.chunks(2) {
                let (one, other) = (pair[0], pair[pair.len() - 1]);
                let fillings = (one.filling(strip), other.filling(strip));
                for edge in slice(&graph.edges, &strip.edges) {
                    let first = (edge.strip + maps[edge.map as usize + fillings.0]) as usize;
                    let second = (edge.strip + maps[edge.map as usize + fillings.1]) as usize;
                    reached[first] |= carry(one.bits, edge.from, edge.to);
                    reached[second] |= carry(other.bits, edge.from, edge.to);
                    touched[first / PAGE] = true;
                    touched[second / PAGE] = true;
                }
            }
        }
        counts
    }

    /// Lists the boards that are reached and not yet expanded.
    #[inline(always)]
    fn collect(&mut self) {
        self.arrivals.clear();
        let reached = self.reached.as_chunks::<PAGE>().0;
        let expanded = self.expanded.as_chunks_mut::<PAGE>().0;
        for (page, touched) in self.touched.iter_mut().enumerate() {
            if !std::mem::take(touched) {
                continue;
            }
            let (reached, expanded) = (&reached[page], &mut expanded[page]);
            let mut changed = 0u64;
            for index in 0..PAGE {
                changed |= u64::from(reached[index] != expanded[index]) << index;
            }
            self.arrivals.extend((0..changed.count_ones()).map(|_| {
                let index = changed.trailing_zeros() as usize % PAGE;
                changed &= changed - 1;
                let bits = reached[index] ^ expanded[index];
                expanded[index] = reached[index];
                Arrival { word: (page * PAGE + index) as u32, bits }
            }));
        }
    }
}

/// Panics unless every set of instructions that this processor has finds the same boards.
#[cfg(feature = "fuzzing")]
pub(super) fn compare_instructions(graph: &Graph) {
    fn levels(search: impl FnOnce(&mut Sweep, Report)) -> Vec<(Counts, Vec<(u32, u64)>)> {
        let mut levels = Vec::new();
        search(&mut Sweep::default(), &mut |level| {
            let arrivals = level.arrivals.iter().map(|arrival| (arrival.word, arrival.bits));
            levels.push((level.counts, arrivals.collect()));
        });
        levels
    }

    let portable = levels(|sweep, report| sweep.run_portable(graph, report));
    assert!(levels(|sweep, report| sweep.run(graph, report)) == portable);
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        // SAFETY: the processor has each feature that the function enables.
        assert!(levels(|sweep, report| unsafe { sweep.run_avx2(graph, report) }) == portable);
    }
}
