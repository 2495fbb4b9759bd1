"""Chains, comprehensions and conditions with side effects."""

import sys

x, y = map(int, sys.stdin.read().split())
seen = [x]
key = 0
for i in range(y % 4):
    if not 0 <= i + x < 8 or i == 2:
        continue
    key += sum(step << 3 | i for step in sorted((y, x)) if step > 1)
if x > 2 and seen.pop():
    key -= min(x, y) * 16
while key > 100:
    key //= 2
print(key if y != 9 else -key, len(seen), "a" + "b")
