#!/usr/bin/env python3
"""Times how long the fuzzer and proptest take to catch each fault of faults.txt.

One scratch build holds all the faults behind switches, and each run turns one on. Every run starts
from nothing, with a seed of its own. It fails if a run needs more than a minute of CPU time.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import scratch
from scratch import ROOT, Run

MOST_SECONDS = 60
CALM_SECONDS = 3
BUILD_FLAGS = [
    "--sanitizer=none",
    "--no-trace-compares",
    "--codegen-units=16",
]


@dataclass(frozen=True)
class Fault:
    name: str
    puzzle: str
    file: str
    right: str
    wrong: str


def read_faults() -> list[Fault]:
    lines = (ROOT / "scripts/faults.txt").read_text().splitlines()
    lines = [line for line in lines if line and not line.startswith("#")]
    fields = zip(*(lines[field::4] for field in range(4)), strict=True)
    faults = []
    for name, place, right, wrong in fields:
        puzzle, file = place.split()
        faults.append(Fault(name, puzzle, file, right[2:], wrong[2:]))
    return faults


def plant(faults: list[Fault]) -> Path:
    sources = {fault.file: (ROOT / fault.file).read_text() for fault in faults}
    for number, fault in enumerate(faults):
        if sources[fault.file].count(fault.right) != 1:
            sys.exit(f"{fault.file} must hold `{fault.right}` once")
        choice = f"(if crate::switch::on({number}) {{ {fault.wrong} }} else {{ {fault.right} }})"
        sources[fault.file] = sources[fault.file].replace(fault.right, choice)
    return scratch.copy("faults", {file: text.encode() for file, text in sources.items()})


class Hunters:
    """Each puzzle's `solvers` property, under libFuzzer and under proptest."""

    def __init__(self, tree: Path, puzzles: set[str]) -> None:
        self.tree = tree
        self.tests = scratch.build_tests(tree, ["--test=library"])["library"]
        self.fuzzers = {}
        for puzzle in puzzles:
            target = f"{puzzle}_solvers"
            subprocess.run(["cargo", "fuzz", "build", *BUILD_FLAGS, target], cwd=tree, check=True)
            self.fuzzers[puzzle] = next(tree.glob(f"fuzz/target/*/release/{target}"))

    def fuzz(self, puzzle: str, seed: int, seconds: float, **switch: str) -> Run:
        with tempfile.TemporaryDirectory() as empty:
            flags = [f"-seed={seed}", "-max_len=600", "-len_control=0", "-timeout=10"]
            return scratch.run([self.fuzzers[puzzle], *flags], Path(empty), seconds, **switch)

    def proptest(self, puzzle: str, seed: int, seconds: float, **switch: str) -> Run:
        command = [str(self.tests), "--exact", f"properties::{puzzle}::random_audits"]
        settings = {"PROPTEST_CASES": "100000000", "PROPTEST_RNG_SEED": str(seed)}
        return scratch.run(command, self.tree, seconds, **settings, **switch)


def cell(runs: list[Run]) -> str:
    missed = sum(run.end != "failed" for run in runs)
    if missed:
        return f"missed in {missed} of {len(runs)}"
    seconds = [run.seconds for run in runs]
    return f"{statistics.median(seconds):.2f} ({max(seconds):.2f})"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default=3, type=int, help="runs for each fault")
    seeds = range(1, parser.parse_args().seeds + 1)
    faults = read_faults()
    puzzles = {fault.puzzle for fault in faults}
    hunters = Hunters(plant(faults), puzzles)
    hunts = [hunters.fuzz, hunters.proptest]
    # A hunter that fails of itself would seem to catch everything.
    if any(hunt(puzzle, 1, CALM_SECONDS).end != "timeout" for puzzle in puzzles for hunt in hunts):
        sys.exit("a hunt stops with no fault on")

    print("| Fault | Fuzzer | proptest |\n|---|---|---|")
    all_caught = True
    for number, fault in enumerate(faults):
        by_hunt = [
            [hunt(fault.puzzle, seed, MOST_SECONDS, CHANGE=str(number)) for seed in seeds]
            for hunt in hunts
        ]
        all_caught &= all(run.end == "failed" for runs in by_hunt for run in runs)
        print(f"| {fault.name} | {' | '.join(map(cell, by_hunt))} |", flush=True)
    return int(not all_caught)


if __name__ == "__main__":
    sys.exit(main())
