"""Odd cycles of tight edges, which the search treats as single vertices."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Numbers: TypeAlias = NDArray[np.int64]
Edge: TypeAlias = tuple[int, int]

# A label is also the rate at which a vertex's dual changes.
OUTER, FREE, INNER = 1, 0, -1


@dataclass(eq=False, slots=True)
class Blossom:
    """A vertex, or an odd cycle of smaller blossoms. `links[i]` leads from child i to the next."""

    vertices: Numbers
    base: int  # the one vertex that is not matched inside
    children: list["Blossom"] = field(default_factory=list, repr=False)
    links: list[Edge] = field(default_factory=list)
    dual: int = 0
    label: int = FREE
    root: int = -1  # names the tree that holds it
    entry: Edge = (-1, -1)  # by which an inner blossom was reached from its parent

    def child_with(self, vertex: int) -> int:
        return next(index for index, child in enumerate(self.children) if vertex in child.vertices)

    def open(self, partner: list[int]) -> None:
        """Put the child with the base first, and match the others along the cycle.

        Until then only the base's partner is kept, so that augmenting never looks inside a blossom.
        """
        first = self.child_with(self.base)
        self.children = self.children[first:] + self.children[:first]
        self.links = self.links[first:] + self.links[:first]
        self.children[0].base = self.base
        for index in range(1, len(self.children), 2):
            u, v = self.links[index]
            self.children[index].base, self.children[index + 1].base = u, v
            partner[u], partner[v] = v, u


class Solution(NamedTuple):
    """A matching, and the duals (of doubled costs) that vouch for it."""

    partner: Numbers
    duals: Numbers
    blossoms: list[Blossom]  # the outermost ones
