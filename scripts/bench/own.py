"""The general engine, against textbook searches around the same rules file."""

import json
from collections.abc import Sequence
from pathlib import Path

from .timing import Bench, Run, cells, compare, duration, require, row

KNIGHTS_GOAL = "11111 01111 00*11 00001 00000"
# For each distance a board, and how many boards are no farther from it than the goal is. A search
# without promises must know them all. The counts are sums of the layers of a sweep.
KNIGHTS_BOARDS = {
    39: ("00000 *1000 10101 11110 11011", 67_578_225),
    18: ("10011 11001 01110 00110 01*00", 7_985_946),
}
# Private inheritance hides the promises, whichever the rules make.
WITHOUT_PROMISES = """#include <hardcase.h>
#define Puzzle Promising
{rules}
#undef Puzzle
struct Puzzle : private Promising {{
  using Promising::read, Promising::write, Promising::build, Promising::moves, Promising::solved;
}};
"""
ICE_SEEDS = (1, 2, 3)


def folder(bench: Bench, name: str, *, promises: bool = True) -> Path:
    """A copy of a problem."""
    copy = bench.scratch / (name if promises else f"{name}-without-promises")
    copy.mkdir(exist_ok=True)
    (copy / "hardcase.toml").write_text((bench.problems / name / "hardcase.toml").read_text())
    rules = (bench.problems / name / "rules.cpp").read_text()
    (copy / "rules.cpp").write_text(rules if promises else WITHOUT_PROMISES.format(rules=rules))
    return copy


def compiled(bench: Bench, problem: Path) -> Path:
    """Puts the problem's rules in hardcase's cache, so that no timed run compiles them."""
    bench.untimed(f"solve {problem} --cases eof")
    return problem


def plain(bench: Bench, problem: Path, words: str, cases: Sequence[str] = ()) -> Run:
    engine = bench.baselines / "plain_engine"
    sources: list[str | Path] = ["-include", problem / "rules.cpp", engine / "main.cpp"]
    return bench.run([bench.build(problem.name, "-I", engine, *sources), *words.split()], cases)


def distances(problem: Path) -> str:
    """The arguments that make hardcase answer as `plain distance` does."""
    return f"solve {problem} --cases eof --print distance"


def knights_distances(bench: Bench) -> None:
    knights = folder(bench, "knights", promises=False)
    for distance, (board, states) in KNIGHTS_BOARDS.items():
        theirs = plain(bench, knights, "distance", [board])
        ours = bench.ours(distances(compiled(bench, knights)), [board])
        each = ours.mebibytes * 2**20 / states
        work = f"knights without promises, distance {distance}: {each:.1f} bytes a state"
        compare(work, "plain", theirs, ours)


def knights_verdicts(bench: Bench) -> None:
    knights = folder(bench, "knights")
    for distance in 15, 16:
        words = f"sample {knights} --cases eof --distance {distance} --count 10 --seed benchmark"
        boards = bench.untimed(words).splitlines()
        ours = bench.ours(f"solve {knights} --cases eof", boards)
        theirs = plain(bench, knights, "distance 15", boards)
        compare(f"knights, ten verdicts at distance {distance}", "plain", theirs, ours)


def knights_farthest(bench: Bench) -> None:
    knights = folder(bench, "knights")
    theirs = plain(bench, knights, "sweep", [KNIGHTS_GOAL])
    ours = bench.ours(f"sample {compiled(bench, knights)} --cases eof --distance max --seed 1")
    require("proven" in ours.messages, f"the farthest board is not proven\n{ours.messages}")
    found = bench.untimed(distances(knights), ours.output.splitlines()).strip()
    require(found == theirs.output.split()[-2], "the sweep ends at another distance")
    row("knights, the proven farthest board", "plain's sweep", theirs, ours)


def pots_census(bench: Bench) -> None:
    pots = folder(bench, "pots")
    theirs = plain(bench, pots, "census")
    ours = bench.ours(f"census {compiled(bench, pots)} --json")
    census = json.loads(ours.output)
    counts = enumerate([census["unsolvable"], *census["by_distance"]], start=-1)
    lines = [f"{distance} {count}" for distance, count in counts if count]
    require(lines == theirs.output.splitlines(), "the censuses of pots differ")
    row("pots, census", "plain", theirs, ours)


def ice(bench: Bench) -> None:
    problem = folder(bench, "ice")
    maps = plain(bench, problem, "uniform 20000 1").output.splitlines()
    theirs = plain(bench, problem, "distance", maps)
    ours = bench.ours(distances(compiled(bench, problem)), maps)
    compare("ice, 20,000 uniform cases", "plain", theirs, ours)

    uniform = f"{max(map(int, theirs.output.split()))} moves, the farthest of those"
    for seed in ICE_SEEDS:
        ours = bench.ours(f"sample {problem} --distance max --seed {seed}")
        moves = plain(bench, problem, "distance", ours.output.splitlines()).output.strip()
        work = f"ice, the farthest found with seed {seed}: {moves} moves"
        cells(work, uniform, "", duration(ours.seconds), f"{ours.mebibytes:.0f} MiB")
