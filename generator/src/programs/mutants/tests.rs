use std::collections::BTreeSet;
use std::fmt::Write;

use super::*;
use crate::programs::build;

const CPP: &str = include_str!("samples/awkward.cpp");
const C: &str = include_str!("samples/awkward.c");
const PYTHON: &str = include_str!("samples/awkward.py");
const INPUTS: [&str; 3] = ["3 7\n", "8 0\n", "6 9\n"];
const WORK: u64 = 5_000_000;

fn mutated(text: &str, language: Language) -> Mutated {
    Mutated::build("sample".into(), text.as_bytes(), language, &Scope::Whole).unwrap()
}

/// What each of these mutants, or the probe, does on each input.
fn runs(source: &Mutated, mutants: &[Option<usize>], inputs: &[&str]) -> Vec<Vec<Ran>> {
    let trial = |(test, input)| Trial { test, input, expected: "", most_work: WORK };
    let trials: Vec<_> = inputs.iter().copied().enumerate().map(trial).collect();
    let job =
        |&mutant| Job { mutant, trials: trials.clone(), enough: usize::MAX, budget: u64::MAX };
    source.run(&mutants.iter().map(job).collect::<Vec<_>>(), false).unwrap()
}

/// The probes and every mutant's runs. No mutant may differ where its probe says that it cannot.
fn all_runs(source: &Mutated, inputs: &[&str]) -> (Vec<Ran>, Vec<Vec<Ran>>) {
    let probes = runs(source, &[None], inputs).remove(0);
    let all = runs(source, &(0..source.mutants.len()).map(Some).collect::<Vec<_>>(), inputs);
    let mut skipped = 0;
    for (mutant, runs) in all.iter().enumerate() {
        for (ran, probe) in runs.iter().zip(&probes) {
            if !source.differs(mutant, &probe.reach) && !source.is_unfit(mutant, &probe.reach) {
                assert_eq!(ran.ending, probe.ending, "{}", source.describe(mutant));
                skipped += 1;
            }
        }
    }
    assert!(skipped > 0, "a probe saves some runs");
    (probes, all)
}

fn applied(source: &Mutated, mutant: usize) -> String {
    let Mutant { span, text, .. } = &source.mutants[mutant];
    [&source.text[..span.start], text, &source.text[span.end..]].concat()
}

#[track_caller]
fn find(source: &Mutated, described: &str) -> usize {
    let all: Vec<_> = (0..source.mutants.len()).map(|mutant| source.describe(mutant)).collect();
    let found = all.iter().position(|it| it.ends_with(described));
    found.unwrap_or_else(|| panic!("no {described} among\n{}", all.join("\n")))
}

#[test]
fn each_switch_in_cpp_does_what_its_diff_says() {
    let source = mutated(CPP, Language::Cpp);
    let (probes, all) = all_runs(&source, &INPUTS);
    let kinds: BTreeSet<_> = source.mutants.iter().map(|mutant| mutant.kind).collect();
    assert_eq!(kinds.len(), 8);
    for described in [
        "12: `n + n` becomes `n - n`",
        "13: `-2` becomes `-3`",
        "18: `value * N` becomes `value + N`",
        "24: `7` becomes `8`",
        "25: `low < other.low` becomes `low <= other.low`",
        "36: `SIZE` becomes `SIZE - 1`",
        "38: `y >= SIDE` becomes `y >= SIDE - 1`",
        "44: `counted()` becomes `true`",
        "46: `break;` is dropped",
    ] {
        find(&source, described);
    }
    assert!((0..source.mutants.len()).all(|mutant| source.line(mutant) != 11), "it sizes an array");

    // One plain program holds the text of the original and of each mutant, in namespaces.
    let is_fit =
        |&mutant: &usize| probes.iter().all(|probe| !source.is_unfit(mutant, &probe.reach));
    let ends =
        |&mutant: &usize| all[mutant].iter().all(|ran| matches!(ran.ending, Ending::Printed(_)));
    let compared: Vec<_> = (0..all.len()).filter(is_fit).filter(ends).collect();
    assert!(compared.len() > all.len() * 3 / 4);
    let texts = compared.iter().map(|&mutant| applied(&source, mutant)).chain([CPP.to_owned()]);
    let mut whole: String =
        CPP.lines().filter(|line| line.starts_with('#')).flat_map(|it| [it, "\n"]).collect();
    let mut calls = String::new();
    for (number, text) in texts.enumerate() {
        let _ = write!(whole, "namespace m{number} {{\n{text}}}\n");
        let _ = write!(calls, "std::rewind(stdin); m{number}::main();");
    }
    let text = format!("{whole}int main() {{ {calls} }}").into_bytes();
    let plain = Source { name: "plain".into(), language: Language::Cpp, text };
    let flags = ["-std=c++17", "-w", "-Wno-narrowing", "-fwrapv", "-ftrivial-auto-var-init=zero"];
    let plain = build::build_with(&plain, &flags, &[]).unwrap().unwrap();
    for (test, input) in INPUTS.iter().enumerate() {
        let output = plain.run(PLAIN_LIMITS, input.as_bytes(), 1 << 20).unwrap().output;
        let mut lines = output.split_inclusive('\n').map(|line| Ending::Printed(line.into()));
        for &mutant in &compared {
            assert_eq!(
                Some(&all[mutant][test].ending),
                lines.next().as_ref(),
                "{}",
                source.describe(mutant)
            );
        }
        assert_eq!(Some(&probes[test].ending), lines.next().as_ref());
    }
}

#[test]
fn c_has_mutants_in_its_tables_and_bit_fields() {
    let source = mutated(C, Language::C);
    let (probes, all) = all_runs(&source, &INPUTS[..2]);
    let printed = |text: &str| Ending::Printed(text.into());
    assert_eq!([&probes[0].ending, &probes[1].ending], [&printed("26 4\n"), &printed("0 4\n")]);
    for (described, test, output) in [
        ("5: `3` becomes `4`", 0, "33 4\n"),
        ("9: `7` becomes `6`", 0, "23 4\n"),
        ("13: `x < SIDE` becomes `x <= SIDE`", 1, "19 4\n"),
        ("13: `bits.low > 2` becomes `1`", 0, "26 4\n"),
    ] {
        assert_eq!(all[find(&source, described)][test].ending, printed(output), "{described}");
    }
}

#[test]
fn python_has_mutants_and_its_probe_is_the_original() {
    let source = mutated(PYTHON, Language::Python);
    let (probes, all) = all_runs(&source, &INPUTS[..1]);
    assert_eq!(
        Some(&probes[0].ending),
        source.run_plain(INPUTS[0]).unwrap().map(Ending::Printed).as_ref()
    );
    let ending = |described| &all[find(&source, described)][0].ending;
    assert_eq!(ending("14: `key > 100` becomes `key >= 100`"), &probes[0].ending);
    assert_eq!(ending("12: `seen.pop()` becomes `True`"), &Ending::Printed("57 1 ab\n".into()));
    assert_eq!(ending("15: `key //= 2` is dropped"), &Ending::Stopped);
    find(&source, "9: `0 <= i + x < 8` becomes `0 <= i + x < 8 - 1`");
    find(&source, "9: `0 <= i + x < 8` becomes `0 - 1 <= i + x < 8`");
}

/// Addresses, the clock and memory that is not a program's own would all differ between runs.
#[test]
#[cfg(target_env = "gnu")]
fn a_run_repeats_exactly_and_every_excess_ends_it() {
    let text = r#"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int deeper(int n) { return deeper(n) + n; }
int main(void) {
  volatile long frame[1];
  volatile int way;
  char *volatile block = malloc(1);
  scanf("%d", &way);
  while (way == 1) {}
  while (way == 2) block = malloc(60000);
  while (way == 3) printf("%60000d", way);
  if (way == 4) deeper(way);
  if (way == 5) abort();
  printf("%p %p %ld %ld %d\n", block, frame, frame[way + 3], time(NULL), block[way - 40]);
  return 0;
}"#;
    let source = mutated(text, Language::C);
    let probes = runs(&source, &[None], &["0", "1", "2", "4", "5", "0"]).remove(0);
    let endings: Vec<_> = probes.iter().map(|ran| ran.ending.clone()).collect();
    assert!(matches!(endings[0], Ending::Printed(_)));
    assert_eq!(endings[1..5], [Ending::Stopped, Ending::Stopped, Ending::Stopped, Ending::Crashed]);
    assert_eq!(probes[5], probes[0]);
    assert_eq!(runs(&source, &[None], &["0"])[0][0], probes[0]);
    let flood = runs(&source, &[Some(find(&source, "`way == 5` becomes `0`"))], &["3"]);
    assert_eq!(flood[0][0].ending, Ending::Crashed);
}

#[test]
fn only_what_the_chosen_functions_use_is_mutated() {
    let rules = "struct Cell { int at; };
bool operator==(Cell a, Cell b) { return a.at == b.at; }
const int STEPS[] = {1, 2};
int step(int way) { return STEPS[way] + 1; }
struct Puzzle {
  int read() { return 4 + 4; }
  void moves(Out& out) const { out.add(step(0), \"{}\", 7); }
  bool solved(Cell now) const { return now == Cell{}; }
};";
    let lines = |functions, apart_from| {
        let scope = Scope::Rules { functions, apart_from, prints_moves: false, join: &|text| text };
        let (sites, _) = cpp::switched(rules, Language::Cpp, &scope, &BTreeSet::new()).unwrap();
        assert!(sites.mutants.iter().all(|mutant| &rules[mutant.span.clone()] != "7"));
        let line = |mutant: &Mutant| 1 + rules[..mutant.span.start].matches('\n').count();
        sites.mutants.iter().map(line).collect::<BTreeSet<_>>()
    };
    assert_eq!(lines(&["moves"], &[]), [3, 4, 7].into());
    assert_eq!(lines(&["solved"], &["moves"]), [2, 8].into());
}

#[test]
fn any_text_keeps_its_lines_and_never_panics() {
    let deep = format!("int x = {}1{};", "(".repeat(3000), ")".repeat(3000));
    let cuts = |text: &'static str| {
        (0..text.len()).step_by(97).flat_map(move |at| [&text[..at], &text[at..]])
    };
    for text in cuts(CPP).chain(cuts(PYTHON)).chain([
        &*deep,
        "#define F(x) for(;;)\nF(é",
        "#define f for(;;)\nf(é)",
    ]) {
        let (_, switched) =
            cpp::switched(text, Language::Cpp, &Scope::Whole, &BTreeSet::new()).unwrap();
        assert_eq!(switched.lines().count(), text.lines().count(), "{text}");
        python::probed(text).unwrap();
    }
}

#[test]
fn a_diff_has_its_context_and_marks_a_missing_newline() {
    let source = mutated("a = input()\nb = a\nc = b\nd = c\nprint(d, 5)", Language::Python);
    let end = "\\ No newline at end of file";
    assert_eq!(
        source.diff(find(&source, "`5` becomes `6`")),
        format!(
            "--- sample\n+++ sample\n@@ -3,3 +3,3 @@\n c = b\n d = c\n-print(d, 5)\n{end}\n+print(d, 6)\n{end}\n"
        )
    );
}

#[test]
fn what_cannot_be_mutated_is_refused_with_its_cause() {
    let error = |text: &str, language| {
        let built = Mutated::build("a".into(), text.as_bytes(), language, &Scope::Whole);
        built.err().unwrap().to_string()
    };
    assert!(error("class A {}", Language::Java).contains("C, C++ and Python, but not of Java"));
    assert!(error("int main() { return x; }", Language::C).starts_with("a does not compile:\n"));
    assert!(error("def", Language::Python).starts_with("a does not compile:\n"));
    assert!(error(&" ".repeat(1 << 20), Language::C).contains("at most 512 KiB"));
}
