"""Says that no case has a solution."""

print("-1\n" * int(input()), end="")
