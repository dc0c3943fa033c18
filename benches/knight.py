"""Walks a knight that a Python function ranks, with walkplot or with the loop that a contributor would write.

Usage: knight.py walkplot|plain. The knight is trapped after 22,325 steps, so the walk is repeated. It prints the terms.
"""

import sys

import walkplot

REPEATS = 20
LEAPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]


def spiral_number(x: int, y: int) -> int:
    if x > abs(y) or x == y > 0:
        return 4 * x * x - 3 * x + y + 1
    if y >= abs(x):
        return 4 * y * y - y - x + 1
    if -x >= abs(y):
        return 4 * x * x - x - y + 1
    return 4 * y * y - 3 * y + x + 1


def rank(x: int, y: int) -> int:
    return x * x + y * y


def with_a_plain_loop() -> list[int]:
    x, y = 0, 0
    visited = {(x, y)}
    terms = [1]
    while True:
        best = None
        for dx, dy in LEAPS:
            to = x + dx, y + dy
            if to not in visited:
                key = rank(*to), spiral_number(*to), to
                if best is None or key < best:
                    best = key
        if best is None:
            return terms
        _, number, (x, y) = best
        visited.add((x, y))
        terms.append(number)


def with_walkplot() -> list[int]:
    return walkplot.Walk(moves="knight", rank=lambda to: to.x * to.x + to.y * to.y, steps="all").terms


if __name__ == "__main__":
    walk = {"walkplot": with_walkplot, "plain": with_a_plain_loop}[sys.argv[1]]
    for _ in range(REPEATS):
        terms = walk()
    print(terms)
