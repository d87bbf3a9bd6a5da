"""Extreme rays by the double description method."""

from collections.abc import Sequence

from kktcheck.arithmetic.linear.vectors import Vector, combination, dot, scaled
from kktcheck.arithmetic.numbers.real import ONE, is_zero, sign
from kktcheck.base.budget import check_time
from kktcheck.base.errors import Undecided

MAX_RAYS = 400


def extreme_rays(variables: Sequence[int], rows: Sequence[Vector]) -> list[Vector]:
    """Return the extreme rays of the cone where the variables, and every row . x, are nonnegative."""
    everything = (1 << len(variables)) - 1
    # Each ray comes with a bit mask of the inequalities that it meets with equality.
    rays = [({j: ONE}, everything ^ (1 << k)) for k, j in enumerate(variables)]
    for number, row in enumerate(rows):
        bit = 1 << (len(variables) + number)
        values = [dot(row, ray) for ray, _ in rays]
        signs = list(map(sign, values))
        kept = [(ray, mask if side else mask | bit) for (ray, mask), side in zip(rays, signs, strict=True) if side >= 0]
        for i in (i for i, side in enumerate(signs) if side > 0):
            check_time()
            for j in (j for j, side in enumerate(signs) if side < 0):
                shared = rays[i][1] & rays[j][1]
                if shared.bit_count() >= len(variables) - 2 and sum(m & shared == shared for _, m in rays) == 2:
                    ray = combination([(values[i], rays[j][0]), (-values[j], rays[i][0])])
                    kept.append((_normalised(ray), shared | bit))
            if len(kept) > max(MAX_RAYS, len(variables)):
                raise Undecided("the cone has too many rays to list")
        rays = kept
    return [ray for ray, _ in rays]


def _normalised(ray: Vector) -> Vector:
    return scaled(ray, ONE / next(entry for entry in ray.values() if not is_zero(entry)))
