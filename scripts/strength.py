#!/usr/bin/env python3
"""Measures how many unseen wrong programs pass hardcase's sets, and prints a Markdown table.

The wrong programs are the mutants of right solutions that nothing was tuned on. docs/strength.md
gives the method. It exits with 1 if a generated set lets 1% or more pass.
"""

import argparse
import hashlib
import json
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOLUTIONS = ROOT / "scripts" / "strength_solutions"
PROBLEMS = ROOT / "generator" / "problems"
MOST_PASSING = 0.01


def solitaire_case(draw: random.Random) -> str:
    lines = (draw.sample(range(64), 4) for _ in range(2))
    return "".join(" ".join(f"{c // 8 + 1} {c % 8 + 1}" for c in line) + "\n" for line in lines)


def rush_hour_case(draw: random.Random) -> str:
    grid = [[0] * 6 for _ in range(6)]
    column = draw.randrange(5)
    grid[2][column] = grid[2][column + 1] = 1
    for vehicle in range(2, draw.randint(1, 10) + 1):
        while True:
            length, is_upright = draw.choice((2, 3)), draw.random() < 0.5
            lane, first = draw.randrange(6), draw.randrange(7 - length)
            cells = [
                (at, lane) if is_upright else (lane, at) for at in range(first, first + length)
            ]
            if all(grid[row][column] == 0 for row, column in cells):
                break
            # The board may be too full for this vehicle.
            if draw.random() < 0.001:
                return rush_hour_case(draw)
        for row, column in cells:
            grid[row][column] = vehicle
    return "".join(" ".join(map(str, row)) + "\n" for row in grid)


def ice_case(draw: random.Random) -> str:
    rows, columns = draw.randint(2, 12), draw.randint(2, 12)
    cells = ["#" if draw.random() < 0.2 else "." for _ in range(rows * columns)]
    for cell, mark in zip(draw.sample(range(len(cells)), 3), "ABF", strict=True):
        cells[cell] = mark
    lines = ("".join(cells[row * columns : (row + 1) * columns]) for row in range(rows))
    return f"{rows} {columns}\n" + "\n".join(lines) + "\n"


def pots_case(draw: random.Random) -> str:
    while True:
        first, second, wanted = (draw.randint(1, 100) for _ in range(3))
        if wanted <= max(first, second):
            return f"{first} {second} {wanted}\n"


@dataclass
class Puzzle:
    name: str
    argument: str
    uniform_case: Callable[[random.Random], str]
    # The lines of one case, where a file holds many.
    case_lines: int | None = None
    cap: int | None = None

    def solutions(self, styles: str) -> list[Path]:
        return sorted(path for path in (SOLUTIONS / self.name / styles).iterdir() if path.is_file())


PUZZLES = [
    Puzzle("solitaire", "solitaire", solitaire_case, case_lines=2, cap=10),
    Puzzle("rush-hour", "rush-hour", rush_hour_case, cap=60),
    Puzzle("ice", str(PROBLEMS / "ice"), ice_case),
    Puzzle("pots", str(PROBLEMS / "pots"), pots_case),
]


def inputs(folder: Path) -> list[str]:
    """Each input once, though several subtasks may hold a copy."""
    return sorted({path.read_text() for path in folder.rglob("*.in")})


@dataclass
class Row:
    """One kind of set, over all seeds."""

    label: str
    must_hold: bool
    folders: list[Path]
    killed: int = 0
    stopped: int = 0
    survivors: Counter[str] = field(default_factory=Counter)

    def passed(self) -> int:
        return sum(self.survivors.values())

    def share(self) -> float:
        return self.passed() / (self.killed + self.passed())

    def cells(self) -> str:
        sizes = [len(inputs(folder)) for folder in self.folders]
        files = " to ".join(map(str, sorted({min(sizes), max(sizes)})))
        counts = f"{self.killed + self.passed()} | {self.passed()}"
        return f"{self.label} | {files} | {counts} | {self.share():.2%} | {self.stopped}"


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]


def write_whole(path: Path, text: str) -> None:
    """Writes a file so that an interrupt cannot leave a part of it."""
    unfinished = path.with_suffix(".unfinished")
    unfinished.write_text(text)
    unfinished.replace(path)


@dataclass
class Measure:
    command: Path
    work: Path
    puzzle: Puzzle
    seeds: range

    def run(self, command: str, *arguments: str | Path) -> str:
        words = [str(word) for word in (self.command, command, self.puzzle.argument, *arguments)]
        print(" ".join(words[1:4] if command == "mutants" else words[1:]), file=sys.stderr)
        done = subprocess.run(words, capture_output=True, text=True, check=False)
        # Survivors are a finding of `mutants`, and what is being measured.
        if done.returncode not in ((0, 1) if command == "mutants" else (0,)):
            sys.exit(done.stderr)
        return done.stdout

    def generated(self, name: str, seed: int, *flags: str | Path) -> Path:
        folder = self.work / f"{name}-{seed}"
        if not (folder / "manifest.json").exists():
            self.run("generate", "--seed", str(seed), "--out", folder, *flags)
        return folder

    def uniform_like(self, model: Path) -> Path:
        """Random cases, in as many files as the model has, and as many in each."""
        folder = self.work / f"uniform-{model.name}"
        folder.mkdir(exist_ok=True)
        draw, lines = random.Random(folder.name), self.puzzle.case_lines
        for number, text in enumerate(inputs(model)):
            count = text.count("\n") // lines if lines else 1
            cases = (self.puzzle.uniform_case(draw) for _ in range(count))
            (folder / f"{number:03}.in").write_text("".join(cases))
        return folder

    def rows(self, with_mutate: bool) -> list[Row]:
        """Makes the sets."""
        kinds: dict[str, list[str]] = {"default": []}
        if cap := self.puzzle.cap:
            kinds["capped"] = ["--max-files", str(cap)]
        rows = []
        for name, flags in kinds.items():
            sets = [self.generated(name, seed, *flags) for seed in self.seeds]
            rows.append(Row(f"`{' '.join(flags)}`" if flags else name, True, sets))
            # Its many survivors must each meet every file, so one uniform set costs the most.
            rows.append(Row("uniform, as large", False, [self.uniform_like(sets[0])]))
        if with_mutate:
            tuning = self.puzzle.solutions("tuning")
            sets = [
                self.generated("tuned", seed, "--mutate", tuning[seed % len(tuning)])
                for seed in self.seeds
            ]
            rows.append(Row("`--mutate`", True, sets))
        return rows

    def score(self, solution: Path, rows: list[Row]) -> str:
        """Adds the solution's mutants to the rows, and gives its line of the second table."""
        # One run scores all the sets, so that each meets every mutant that another shows wrong.
        sets = [(row, folder) for row in rows for folder in row.folders]
        key = digest(solution.read_bytes(), *(folder.name.encode() for _, folder in sets))
        saved = self.work / f"{solution.stem}-{key}.json"
        if not saved.exists():
            folders = (folder for _, folder in sets)
            write_whole(saved, self.run("mutants", solution, "--json", *folders))
        scores = json.loads(saved.read_text())["sets"]
        for (row, _), score in zip(sets, scores, strict=True):
            row.killed += score["killed"]
            row.stopped += score["stopped"]
            row.survivors.update(it.removeprefix(f"{SOLUTIONS}/") for it in score["survivors"])
        wrong = max(score["killed"] + score["survived"] for score in scores)
        return f"| {self.puzzle.name} | {solution.name} | {scores[0]['made']} | {wrong} |\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", type=Path, default=ROOT / "target" / "release" / "hardcase")
    parser.add_argument("--puzzle", action="append", choices=[it.name for it in PUZZLES])
    parser.add_argument("--seeds", type=int, default=5, help="how many seeds, from 1")
    parser.add_argument(
        "--styles",
        choices=["held-out", "tuning"],
        default="held-out",
        help="whose mutants to score; survivors are named only for those that may be tuned on",
    )
    parser.add_argument(
        "--mutate", action="store_true", help="add sets that are made for a tuning style's mutants"
    )
    parser.add_argument(
        "--work",
        type=Path,
        default=ROOT / "target" / "strength",
        help="where sets and scores are kept, so that a later run of the same build goes on",
    )
    options = parser.parse_args()
    if options.mutate and options.styles == "tuning":
        parser.error("--mutate would score sets on the mutants that they were made for")
    work = options.work / digest(options.command.read_bytes())
    is_held_out = options.styles == "held-out"

    table = "| Puzzle | Set | Files | Trials | Passed | Share | Stopped |\n"
    table += "|---|---" + "|--:" * 5 + "|\n"
    sources = "| Puzzle | Solution | Mutants | Known to be wrong |\n|---|---|--:|--:|\n"
    survivors, holds = "", True
    for puzzle in PUZZLES:
        if options.puzzle and puzzle.name not in options.puzzle:
            continue
        measure = Measure(options.command, work / puzzle.name, puzzle, range(1, options.seeds + 1))
        measure.work.mkdir(parents=True, exist_ok=True)
        rows = measure.rows(options.mutate)
        sources += "".join(measure.score(it, rows) for it in puzzle.solutions(options.styles))
        for row in rows:
            table += f"| {puzzle.name} | {row.cells()} |\n"
            holds &= not row.must_hold or row.share() < MOST_PASSING
            if row.must_hold and not is_held_out:
                for mutant, times in sorted(row.survivors.items()):
                    survivors += f"- {mutant} passed {times} of the sets: {row.label}\n"
    print(table, sources, survivors, sep="\n", end="")
    sys.exit(0 if holds else 1)


if __name__ == "__main__":
    main()
