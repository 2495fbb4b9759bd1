"""The solvers and censuses of the built-in puzzles."""

import json
import random
import re
from dataclasses import replace

from .timing import Bench, Run, compare, row

# Published boards: the most steps, the most slides without and with walls, and ten vehicles.
HARD_BOARDS = [
    "BBBCDEFGGCDEF.AADEHHI....JI.KK.JLLMM",
    "BCDDE.BCF.EGB.FAAGHHHI.G..JIKKLLJMM.",
    "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM",
    "E..BBBE..G..EAAGI.CCCHIJ..FHIJ..FDDJ",
]
# Clusters of 541,934 and 278,666 boards. The first is the largest in Michael Fogleman's database.
LARGE_CLUSTERS = ["BB.C...D.CEE.DAAFGH.IIFGH.JKK.LLJ...", "B..CDDBEEC.F.G.AAF.GHHIJKKL.IJ..L.MM"]
# The rules that the baseline's census knows.
CENSUS = "--goal touch --max-vehicles none"
SMALL_CENSUS = f"census rush-hour --size 5 {CENSUS} --json"
SHARDS = 100


def sample(bench: Bench, words: str) -> list[str]:
    return bench.untimed(f"sample {words} --seed=benchmark --print=string").splitlines()


def uniform_pairs(count: int) -> list[str]:
    chance = random.Random(1)
    squares = [f"{row} {column}" for row in range(1, 9) for column in range(1, 9)]
    ends = (chance.sample(squares, 4) + chance.sample(squares, 4) for _ in range(count))
    return [" ".join(pair) for pair in ends]


def pairs_at_the_limit(bench: Bench) -> list[str]:
    """The uniform pairs at distance 8 or 9, whose verdicts under limits of 7 and 9 differ."""
    pairs = uniform_pairs(200_000)
    within = [bench.untimed(f"solve solitaire --limit {n}", pairs).split() for n in (7, 9)]
    return [pair for pair, at_7, at_9 in zip(pairs, *within, strict=True) if at_7 != at_9]


def against_reference(bench: Bench, work: str, words: str, cases: list[str]) -> None:
    reference = bench.ours(f"{words} --solver reference", cases)
    compare(work, "our reference", reference, bench.ours(words, cases))


def solitaire(bench: Bench) -> None:
    uniform = uniform_pairs(1_000_000)
    for name, pairs in ("distance 8 and 9", pairs_at_the_limit(bench)), ("uniform pairs", uniform):
        theirs = bench.baseline("solitaire_map_bfs", pairs[:4000])
        ours = bench.ours("solve solitaire", pairs[:4000])
        compare(f"Solitaire verdicts, {name}", "solitaire_map_bfs", theirs, ours)
    far = sample(bench, "solitaire --distance 20..27 --count 4")
    words = "solve solitaire --print distance"
    against_reference(bench, "Solitaire distance, 20 and more", words, far)

    whole = bench.ours("solve solitaire", uniform)
    row("100,000 uniform pairs", "a million", whole, bench.ours("solve solitaire", uniform[::10]))
    row("A million uniform pairs", "", None, whole)
    easy = ["4 4 4 5 5 4 6 5 2 4 3 3 3 6 4 6"]
    row("One easy Solitaire case", "", None, bench.ours("solve solitaire", easy))


def rush_hour(bench: Bench) -> None:
    words = "solve rush-hour --print distance"
    against_reference(bench, "Rush Hour distance, hard boards", words, HARD_BOARDS)
    against_reference(bench, "The same boards, 25 times each", words, HARD_BOARDS * 25)
    costly = sample(bench, "rush-hour --maximize states --count 10 --effort 2")
    against_reference(bench, "Rush Hour verdicts, costly boards", "solve rush-hour", costly)
    if bench.fogleman:
        groups = {
            "hard boards": HARD_BOARDS,
            "large clusters": LARGE_CLUSTERS,
            "large clusters, 25 times each": LARGE_CLUSTERS * 25,
        }
        for name, boards in groups.items():
            theirs = bench.run([bench.fogleman], boards)
            ours = bench.ours(f"{words} --metric slides --goal touch", boards)
            compare(f"Rush Hour slides, {name}", "Fogleman's solver", theirs, ours)


def solitaire_census(bench: Bench) -> None:
    theirs = bench.baseline("solitaire_census 8 4")
    row("Solitaire census", "solitaire_census", theirs, bench.ours("census solitaire --json"))


def one_shard(bench: Bench, threads: int) -> Run:
    """A hundredth of the 6×6 census. It starts afresh, where the command would resume."""
    shard = bench.scratch / "shard"
    shard.unlink(missing_ok=True)
    return bench.ours(f"census rush-hour {CENSUS} --shard 1/{SHARDS} --out {shard}", (), threads)


def rush_hour_census(bench: Bench) -> None:
    theirs = bench.baseline("rush_census 5 2 steps")
    row("Rush Hour 5×5 census", "rush_census", theirs, bench.ours(SMALL_CENSUS))

    # The two programs sample different layouts, so scale both to the same boards.
    atlas = bench.untimed(f"atlas rush-hour {CENSUS} --json")
    boards = sum(json.loads(atlas)["by_distance"]) / SHARDS
    theirs = bench.baseline("rush_census 6 2 steps 300")
    its_boards = int(re.findall(r"\d+", theirs.output)[-1])
    theirs = replace(theirs, seconds=theirs.seconds * boards / its_boards)
    row("Rush Hour 6×6 census, 1%", "rush_census", theirs, one_shard(bench, 1))
