"""Writes face.png, the shadow map of the standard figure's face. It needs ImageMagick.

As an artist would, it draws the lit part of the face for a few angles of the light. Between two drawings, a texel's
distances to their edges give the angle at which the shadow reaches it.
"""

import math
import subprocess
from itertools import pairwise
from pathlib import Path

SIDE = 128
DRAWINGS = 9
Point = tuple[float, float]


def grid(side: int) -> list[Point]:
    return [((2 * x + 1) / side - 1, 1 - (2 * y + 1) / side) for y in range(side) for x in range(side)]


def is_lit(x: float, y: float, turn: float) -> bool:
    """With the light `turn` of the way round the right side. The nose casts a wedge, and the cheek keeps a patch."""
    edge = -1.12 * math.cos(math.pi * turn) * (1 - 0.12 * y * y)
    nose = y > -0.36 and 0 < -x < (-0.14 - y) * min(0.55, 2.2 * (turn - 0.1))
    cheek = abs(x + 0.3) * 1.5 + abs(y + 0.45) < 0.62 * (0.72 - turn)
    return (x > edge or cheek) and not nose


def signed_distances(turn: float) -> list[float]:
    step = 1 / SIDE
    edge = [(x, y) for x, y in grid(2 * SIDE)
            if len({is_lit(x, y, turn), is_lit(x + step, y, turn), is_lit(x, y + step, turn)}) > 1]
    return [(min((math.dist(texel, point) for point in edge), default=1) + 1e-3) * (1 if is_lit(*texel, turn) else -1)
            for texel in grid(SIDE)]


def limit_of(distances: tuple[float, ...]) -> int:
    shares = [1 if after > 0 else max(before, 0) / (abs(before) - after) for before, after in pairwise(distances)]
    return round(255 * sum(shares) / len(shares))


drawings = [signed_distances(i / (DRAWINGS - 1)) for i in range(DRAWINGS)]
subprocess.run(["convert", "-size", f"{SIDE}x{SIDE}", "-depth", "8", "gray:-", "-strip", Path(__file__).with_suffix(".png")],
               input=bytes(map(limit_of, zip(*drawings))), check=True)
