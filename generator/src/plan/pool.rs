//! The tests that a set is chosen from.

use std::collections::{BTreeMap, BTreeSet};

use super::part::Part;
use crate::problem::{Case, Group, Section, Solved};

/// One case, or a run of cases that must stand together in a file.
pub(super) struct Test {
    pub(super) cases: Vec<Solved>,
    pub(super) section: Section,
    /// For each part, whether it admits the test.
    pub(super) fits: Vec<bool>,
    /// Whether a hunt found it, so that it is known to reject some program.
    pub(super) is_hunted: bool,
}

/// Tests are known by their places here.
pub(super) struct Pool {
    parts: Vec<Part>,
    pub(super) tests: Vec<Test>,
    places: BTreeMap<Vec<Case>, usize>,
    /// Every case so far, whatever its spelling.
    known: BTreeSet<Case>,
    /// The samples' cases, which no secret test should only repeat.
    public: BTreeSet<Case>,
}

impl Pool {
    pub(super) fn new<'a>(parts: &[Part], samples: impl Iterator<Item = &'a Solved>) -> Self {
        let public: BTreeSet<_> = samples.map(|solved| solved.case.clone()).collect();
        let known = public.iter().map(Case::canonical).collect();
        Self { parts: parts.to_vec(), tests: Vec::new(), places: BTreeMap::new(), known, public }
    }

    /// Adds a test as it is spelt, since a mistake may show in one spelling only.
    pub(super) fn add(&mut self, cases: Vec<Solved>, section: Section) -> Option<usize> {
        let key: Vec<Case> = cases.iter().map(|solved| solved.case.clone()).collect();
        if key.is_empty() || key.len() == 1 && self.public.contains(&key[0]) {
            return None;
        }
        self.known.extend(key.iter().map(Case::canonical));
        Some(*self.places.entry(key).or_insert_with(|| {
            let fits = self.parts.iter().map(|part| !part.is_hand_made() && part.admits(&cases));
            self.tests.push(Test { fits: fits.collect(), cases, section, is_hunted: false });
            self.tests.len() - 1
        }))
    }

    pub(super) fn add_hunted(
        &mut self,
        mut cases: Vec<Solved>,
        group: Group,
        section: Section,
    ) -> Option<usize> {
        cases.iter_mut().for_each(|solved| solved.group = group.name);
        let test = self.add(cases, section)?;
        self.tests[test].is_hunted = true;
        Some(test)
    }

    /// Adds a case, unless the pool has it in some spelling.
    pub(super) fn add_new(&mut self, solved: Solved, section: Section) -> Option<usize> {
        if self.known.contains(&solved.case.canonical()) {
            None
        } else {
            self.add(vec![solved], section)
        }
    }

    /// The tests that a part admits.
    pub(super) fn of(&self, part: usize) -> Vec<usize> {
        (0..self.tests.len()).filter(|&test| self.tests[test].fits[part]).collect()
    }

    pub(super) fn cases(&self, tests: &[usize]) -> Vec<&[Solved]> {
        tests.iter().map(|&test| &*self.tests[test].cases).collect()
    }

    /// Those of these tests that hold such a case.
    pub(super) fn holding(
        &self,
        tests: &[usize],
        is_wanted: impl Fn(&Solved) -> bool,
    ) -> Vec<usize> {
        tests
            .iter()
            .copied()
            .filter(|&test| self.tests[test].cases.iter().any(&is_wanted))
            .collect()
    }
}
