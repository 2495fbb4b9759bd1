"""What a second core gains. These are ratios of wall time, so they need an idle machine."""

from collections.abc import Sequence
from dataclasses import replace

from . import built_in, own
from .timing import Bench, Run, compare


def gain(work: str, one: Run, two: Run) -> None:
    by_wall = [replace(run, seconds=run.wall_seconds) for run in (one, two)]
    compare(f"{work}, two threads", "one thread", *by_wall)


def on_both(bench: Bench, work: str, words: str, cases: Sequence[str] = ()) -> None:
    gain(work, bench.ours(words, cases, 1), bench.ours(words, cases, 2))


def built_in_puzzles(bench: Bench) -> None:
    pairs = built_in.pairs_at_the_limit(bench) * 10
    on_both(bench, "Solitaire verdicts", "solve solitaire", pairs)
    boards = built_in.sample(bench, "rush-hour --distance 8..12 --count 200") * 500
    on_both(bench, "Rush Hour verdicts", "solve rush-hour", boards)
    on_both(bench, "Rush Hour 5×5 census", built_in.SMALL_CENSUS)
    gain("Rush Hour 6×6 census, 1%", built_in.one_shard(bench, 1), built_in.one_shard(bench, 2))
    on_both(bench, "Solitaire census", "census solitaire --json")


def own_puzzles(bench: Bench) -> None:
    words = own.distances(own.compiled(bench, own.folder(bench, "knights", promises=False)))
    on_both(bench, "knights without promises, distance 39", words, [own.KNIGHTS_BOARDS[39][0]])
    knights, pots, ice = (
        own.compiled(bench, own.folder(bench, name)) for name in ("knights", "pots", "ice")
    )
    farthest = "--distance max --seed 1"
    on_both(bench, "knights, the proven farthest board", f"sample {knights} {farthest}")
    on_both(bench, "pots, census", f"census {pots} --json")
    on_both(bench, "ice, the farthest found", f"sample {ice} {farthest}")
