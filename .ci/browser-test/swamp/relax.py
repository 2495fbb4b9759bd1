"""A right solution, which lowers each square's cost until none can fall."""

for _ in range(int(input())):
    rows, columns = map(int, input().split())
    ground = {
        (row, column): sign
        for row in range(rows)
        for column, sign in enumerate(input())
    }
    cost = {square: 0 if sign == "S" else 99 for square, sign in ground.items()}
    for _ in ground:
        for (row, column), sign in ground.items():
            beside = [
                (row - 1, column),
                (row + 1, column),
                (row, column - 1),
                (row, column + 1),
            ]
            if sign in ".~":
                cost[row, column] = min(cost.get(it, 99) for it in beside) + (
                    3 if sign == "~" else 1
                )
    least = cost[rows - 1, columns - 1]
    print(least if least <= 12 else -1)
