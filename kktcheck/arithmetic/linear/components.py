"""Groups of indices that links join."""

import itertools
from collections.abc import Collection, Iterable


def connected(indices: Iterable[int], links: Iterable[Collection[int]]) -> list[list[int]]:
    groups = {i: [i] for i in indices}
    for link in links:
        first, *others = sorted({id(groups[i]): groups[i] for i in link}.values(), key=len, reverse=True) or [[]]
        for i in itertools.chain(*others):
            first.append(i)
            groups[i] = first
    return [sorted(group) for group in {id(group): group for group in groups.values()}.values()]
