#!/usr/bin/env python3
"""Breadth-first search. It prefers the second pot, so its lists are not the jury's."""

from __future__ import annotations


def solve(size_a: int, size_b: int, wanted: int) -> list[str] | None:
    """Return a shortest list of moves, if there is one."""
    ways: dict[tuple[int, int], list[str]] = {(0, 0): []}
    queue = list(ways)
    for a, b in queue:
        if wanted in (a, b):
            return ways[a, b]
        into_a, into_b = min(b, size_a - a), min(a, size_b - b)
        for name, after in (
            ("POUR(2,1)", (a + into_a, b - into_a)),
            ("DROP(2)", (a, 0)),
            ("FILL(2)", (a, size_b)),
            ("POUR(1,2)", (a - into_b, b + into_b)),
            ("DROP(1)", (0, b)),
            ("FILL(1)", (size_a, b)),
        ):
            if after not in ways:
                ways[after] = [*ways[a, b], name]
                queue.append(after)
    return None


moves = solve(*map(int, input().split()))
print("impossible" if moves is None else f"{len(moves)}\n" + "\n".join(moves))
