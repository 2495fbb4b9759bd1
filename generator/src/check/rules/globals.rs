//! Finding a global or static variable that the rules change. Threads share it, so it spoils
//! answers, but too seldom for random trials to notice.

use hardcase::engine::raw::{Rulebook, Successors};

use super::trials;
use crate::base::seed::Seed;

/// Enough for two valid ones that leave different values behind.
const CASES: u64 = 32;

/// Calls each function for some built cases, and complains of one that changes the fingerprint.
pub(super) fn changed(rulebook: &dyn Rulebook, fingerprint: fn() -> u64) -> Option<String> {
    // A table may be filled on its first use, so only the same calls a second time are watched.
    call_all(rulebook, &mut |_| {});
    let (before, mut culprit) = (fingerprint(), None);
    call_all(rulebook, &mut |function| {
        culprit = culprit.or_else(|| (fingerprint() != before).then_some(function));
    });
    let function = culprit?;
    Some(format!(
        "`{function}` changes a global or static variable, but the rules run on several threads \
         and cases at once; make it a local variable, or a field of Puzzle"
    ))
}

/// Tells `called` each function's name after its call.
fn call_all(rulebook: &dyn Rulebook, called: &mut dyn FnMut(&'static str)) {
    for number in 0..CASES {
        let built = trials::with_choices(Seed::new("globals"), number, |pick| rulebook.build(pick));
        called("build");
        let text = built.text();
        called("write");
        let read = trials::read(rulebook, &text);
        called("read");
        let Ok((case, _)) = read else { continue };
        case.graph.expand(&case.start, &mut Successors::default());
        called("moves");
        case.graph.is_solved(&case.start);
        called("solved");
        case.graph.goal();
        called("goal");
        case.graph.bounds(&case.start, &mut Vec::new());
        called("bound");
    }
}
