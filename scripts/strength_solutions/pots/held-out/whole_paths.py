"""Layers of states, each with its whole path."""


def solve(first: int, second: int, wanted: int) -> list[str]:
    seen = {(0, 0)}
    layer: list[tuple[int, int, list[str]]] = [(0, 0, [])]
    while layer:
        following = []
        for x, y, path in layer:
            right = min(x, second - y)
            left = min(y, first - x)
            for name, u, v in (
                ("POUR(1,2)", x - right, y + right),
                ("POUR(2,1)", x + left, y - left),
                ("DROP(1)", 0, y),
                ("DROP(2)", x, 0),
                ("FILL(1)", first, y),
                ("FILL(2)", x, second),
            ):
                if u == wanted or v == wanted:
                    return [*path, name]
                if (u, v) not in seen:
                    seen.add((u, v))
                    following.append((u, v, [*path, name]))
        layer = following
    return []


moves = solve(*map(int, input().split()))
if len(moves) > 0:
    print(len(moves), *moves, sep="\n")
else:
    print("impossible")
