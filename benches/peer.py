#!/usr/bin/env python3
"""The speed peer: A346429 as a capable Python user would draw it, with numba and Pillow.

    peer.py pillow STEPS SCALE out.png
    peer.py gif STEPS SCALE out.gif FRAMES

It draws the cheapest honest picture: lines of one pixel, no anti-aliasing and no marks.
"""

import colorsys
import sys
from collections.abc import Iterator

import numba
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

COLOURS = 255
# No step within the first ten million is longer.
LONGEST_STEP = 100


@numba.njit(cache=True)
def number(x: int, y: int) -> int:
    ring = max(abs(x), abs(y))
    if y >= x:
        return 4 * ring * ring - x - y + 1
    return 4 * ring * (ring - 1 if x + y > 0 else ring + 1) + x + y + 1


@numba.njit(cache=True)
def walk(steps: int, moves: NDArray[np.int64]) -> NDArray[np.int32]:
    """`moves` has rows of dx, dy and squared length, shortest first."""
    counts = np.zeros(steps * 13 // 10 + 100_000, np.uint16)
    for small in range(1, int(len(counts) ** 0.5) + 1):
        for product in range(small * small, len(counts), small):
            counts[product] += 1 if product == small * small else 2
    path = np.zeros((steps + 1, 2), np.int32)
    here = 1
    for step in range(steps):
        # A count of 0 marks a visited square.
        count, counts[here] = counts[here], 0
        x, y = path[step, 0], path[step, 1]
        here, length = len(counts), 0
        for move in range(len(moves)):
            if length and moves[move, 2] > length:
                break
            square = number(x + moves[move, 0], y + moves[move, 1])
            if square < here and counts[square] != 0 and counts[square] != count:
                here, length = square, moves[move, 2]
                path[step + 1, 0], path[step + 1, 1] = x + moves[move, 0], y + moves[move, 1]
    return path


def frames(steps: int, scale: int, count: int) -> Iterator[Image.Image]:
    dx, dy = np.indices((2 * LONGEST_STEP + 1,) * 2).reshape(2, -1) - LONGEST_STEP
    moves = np.column_stack([dx, dy, dx * dx + dy * dy])
    squares = walk(steps, moves[moves[:, 2].argsort()][1:])
    squares[:, 1] *= -1
    pixels = scale * (squares - squares.min(axis=0) + 2)
    width, height = pixels.max(axis=0) + 2 * scale + 1
    image = Image.new("P", (int(width), int(height)))
    hues = (colorsys.hsv_to_rgb(0.78 * level / (COLOURS - 1), 1, 1) for level in range(COLOURS))
    image.putpalette([0, 0, 0, *(round(255 * channel) for hue in hues for channel in hue)])
    pen, drawn = ImageDraw.Draw(image), 0
    frame_ends = {steps * frame // count for frame in range(1, count + 1)}
    for end in sorted(frame_ends | {steps * level // COLOURS for level in range(1, COLOURS)}):
        pen.line(pixels[drawn : end + 1].flatten().tolist(), fill=1 + drawn * COLOURS // steps)
        drawn = end
        if end in frame_ends:
            yield image if end == steps else image.copy()


def main() -> None:
    match sys.argv[1:]:
        case ["pillow", steps, scale, path]:
            next(frames(int(steps), int(scale), 1)).save(path)
        case ["gif", steps, scale, path, count]:
            film = frames(int(steps), int(scale), int(count))
            next(film).save(path, save_all=True, append_images=film, duration=40, loop=0)
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
