#!/usr/bin/env python3
"""Breadth-first search over the squares of both skaters."""

import sys

_, _, *ROWS = sys.stdin.read().split()
SQUARES = {
    complex(column, row): symbol
    for row, line in enumerate(ROWS)
    for column, symbol in enumerate(line)
    if symbol != "#"
}
PLACES = {symbol: square for square, symbol in SQUARES.items()}


def glide(at: complex, way: complex, other: complex) -> complex:
    """Return the square on which a skater comes to rest."""
    while (ahead := at + way) in SQUARES and ahead != other:
        at = ahead
    return at


def fewest_moves() -> int:
    """Return the answer, or -1."""
    level = {(PLACES["A"], PLACES["B"])}
    seen, moves = set(level), 0
    while level:
        if any(a == PLACES["F"] for a, _ in level):
            return moves
        level = {
            moved
            for a, b in level
            for way in (1, -1, 1j, -1j)
            for moved in ((glide(a, way, b), b), (a, glide(b, way, a)))
        } - seen
        seen |= level
        moves += 1
    return -1


print(fewest_moves())
