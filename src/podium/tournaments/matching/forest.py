"""Edmonds' primal-dual blossom algorithm, with whole rows of the cost matrix handled by NumPy.

Every unmatched vertex roots an alternating tree. As a clock runs, the duals of outer vertices rise and
those of inner ones fall, until an edge becomes tight or an inner blossom's dual reaches zero. Duals are
stored as their value at time zero, so moving the clock costs nothing. Each vertex holds a time that is no
later than its next event, and the true time is worked out only when that time comes up.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import chain, takewhile, zip_longest

import numpy as np

from podium.tournaments.matching.blossom import FREE, INNER, OUTER, Blossom, Edge, Numbers, Solution

_NEVER = 2**62
# The rows of `due`, in the order that settles ties: matching more comes before growing a tree.
_MEET, _GROW, _EXPAND = range(3)
_ROWS_PER_MISS = 6  # a look at one vertex takes about as long as merging this many rows


class Forest:
    def __init__(self, cost: Numbers) -> None:
        size = len(cost)
        # With even costs and even first duals, two outer vertices always meet at a whole time.
        self.cost = 2 * np.ascontiguousarray(cost, np.int64)
        np.fill_diagonal(self.cost, _NEVER // 2)
        self.duals, self.partner = _greedy_start(self.cost)
        self.now = self.misses = 0
        self.top = np.array([Blossom(np.array([vertex]), vertex) for vertex in range(size)], object)
        self.trees: dict[int, dict[Blossom, None]] = {}  # ordered sets, so that runs repeat
        self.due = np.full((3, size), _NEVER)  # an outer blossom's time stands at its base
        # For each outer blossom and each vertex: the least cost between them, less the dual on the inside.
        self.reach: dict[Blossom, Numbers] = {}
        # Added to a row of costs, these take off the duals of one kind of vertex and hide all others.
        self.less_outer, self.less_free = np.full(size, _NEVER), -self.duals

    def solve(self) -> Solution:
        for vertex, partner in enumerate(self.partner):
            if partner < 0:
                self.trees[vertex] = {}
                self._make_outer(self.top[vertex], vertex)
        while self.trees:
            kind, vertex = divmod(int(self.due.argmin()), len(self.cost))
            self.now = int(self.due[kind, vertex])
            if kind == _EXPAND:
                self._expand(self.top[vertex])
            elif kind == _GROW:
                self._try_growing(vertex)
            else:
                self._try_meeting(self.top[vertex])
        outermost = list(dict.fromkeys(self.top))
        closed = list(outermost)
        while closed:
            if (blossom := closed.pop()).children:
                blossom.open(self.partner)
                closed += blossom.children
        return Solution(np.array(self.partner, np.int64), self.duals, outermost)

    def _try_growing(self, free: int) -> None:
        """Add a free vertex and its partner to a tree, or else note when an edge to it will be tight."""
        row = self.cost[free] + self.less_outer
        outer = int(row.argmin())
        self.due[_GROW, free] = time = row[outer] - self.duals[free]
        if time == self.now:
            root, reached = self.top[outer].root, self.top[free]
            self._make_inner(reached, root, (outer, free))
            self._make_outer(self.top[self.partner[reached.base]], root)
            return
        # When a tree ends, many times can be too early at once. Past a point, renewing them all is cheaper.
        self.misses += 1
        if self.misses * _ROWS_PER_MISS > len(self.reach):
            self.due[_GROW] = reduce(np.minimum, self.reach.values()) + self.less_free
            self.misses = 0

    def _try_meeting(self, blossom: Blossom) -> None:
        """Use a tight edge from one outer blossom to another, or else note when there will be one."""
        row = self.reach[blossom] + self.less_outer
        row[blossom.vertices] = _NEVER
        other = int(row.argmin())
        self.due[_MEET, blossom.base] = time = row[other] // 2
        if time == self.now:
            own = blossom.base
            if blossom.children:
                inside = blossom.vertices
                own = int(inside[(self.cost[other][inside] - self.duals[inside]).argmin()])
            (self._shrink if blossom.root == self.top[other].root else self._augment)(own, other)

    def _relabel(self, blossom: Blossom, label: int, root: int = -1) -> None:
        """Change the rate of a blossom's duals, keeping their present values, and forget its events."""
        if blossom.label != FREE:
            del self.trees[blossom.root][blossom]
        if label != FREE:
            self.trees[root][blossom] = None
        shift = (blossom.label - label) * self.now
        blossom.label, blossom.root = label, root
        blossom.dual += 2 * shift
        at = blossom.vertices if blossom.children else blossom.base  # a plain index is much quicker
        self.duals[at] += shift
        self.less_outer[at] = -self.duals[at] if label == OUTER else _NEVER
        self.less_free[at] = -self.duals[at] if label == FREE else _NEVER
        self.due[_MEET, at] = _NEVER
        self.reach.pop(blossom, None)
        self.due[_GROW, at] = self.now if label == FREE else _NEVER
        self.due[_EXPAND, at] = blossom.dual // 2 if label == INNER and blossom.children else _NEVER

    def _make_outer(self, blossom: Blossom, root: int) -> None:
        self._relabel(blossom, OUTER, root)
        rows = (self.cost[vertex] - self.duals[vertex] for vertex in blossom.vertices.tolist())
        self.reach[blossom] = reach = reduce(np.minimum, rows)
        self.due[_MEET, blossom.base] = self.now
        np.minimum(self.due[_GROW], reach + self.less_free, out=self.due[_GROW])

    def _make_inner(self, blossom: Blossom, root: int, entry: Edge) -> None:
        blossom.entry = entry
        self._relabel(blossom, INNER, root)

    def _climb(self, vertex: int) -> Iterator[Blossom]:
        """The blossoms from an outer vertex up to its root."""
        yield (outer := self.top[vertex])
        while (above := self.partner[outer.base]) >= 0:
            yield (inner := self.top[above])
            yield (outer := self.top[inner.entry[0]])

    def _fork(self, u: int, v: int) -> Blossom:
        """Where two paths to one root join. Climbing by turns spares the long way up."""
        seen: set[Blossom] = set()
        for blossom in filter(None, chain.from_iterable(zip_longest(self._climb(u), self._climb(v)))):
            if blossom in seen:
                break
            seen.add(blossom)
        return blossom

    def _edge_down_to(self, blossom: Blossom) -> Edge:
        return blossom.entry if blossom.label == INNER else (self.partner[blossom.base], blossom.base)

    def _shrink(self, u: int, v: int) -> None:
        """Turn the odd cycle that a tight edge closes within one tree into an outer blossom."""
        fork = self._fork(u, v)
        down, up = (list(takewhile(lambda blossom: blossom is not fork, self._climb(end))) for end in (u, v))
        down.reverse()
        children = [fork, *down, *up]
        links = [*map(self._edge_down_to, down), (u, v), *(self._edge_down_to(b)[::-1] for b in up)]
        vertices = np.concatenate([child.vertices for child in children])
        blossom = Blossom(vertices, fork.base, children, links, -2 * self.now, OUTER, fork.root)
        tree = self.trees[blossom.root]
        for child in children:
            if child.label == INNER:
                self._make_outer(child, blossom.root)
            child.dual += 2 * self.now  # it stands still from here on
            child.label = FREE
            self.due[_MEET, child.base] = _NEVER
            del tree[child]
        tree[blossom] = None
        self.top[vertices] = blossom
        self.reach[blossom] = reduce(np.minimum, map(self.reach.pop, children))
        self.due[_MEET, blossom.base] = self.now

    def _expand(self, blossom: Blossom) -> None:
        """Replace an inner blossom by its children. The even way round to its base stays in the tree."""
        root = blossom.root
        self._relabel(blossom, FREE)
        blossom.open(self.partner)
        for child in blossom.children:
            self.top[child.vertices] = child
        entered = blossom.child_with(blossom.entry[1])
        if entered % 2:
            path = [*blossom.children[entered:], blossom.children[0]]
            edges = blossom.links[entered:]
        else:
            path = blossom.children[entered::-1]
            edges = [(v, u) for u, v in reversed(blossom.links[:entered])]
        for child, entry in zip(path[::2], [blossom.entry, *edges[1::2]], strict=True):
            self._make_inner(child, root, entry)
        for child in path[1::2]:
            self._make_outer(child, root)

    def _augment(self, u: int, v: int) -> None:
        """Flip the path between two roots, and set their trees free. All other trees live on."""
        edges = [(u, v)]
        for end in (u, v):
            edges += [inner.entry for inner in self._climb(end) if inner.label == INNER]
        for a, b in edges:
            self.partner[a], self.partner[b] = b, a
            self.top[a].base, self.top[b].base = a, b
        for root in (self.top[u].root, self.top[v].root):
            for blossom in list(self.trees[root]):
                self._relabel(blossom, FREE)
            del self.trees[root]


def _greedy_start(cost: Numbers) -> tuple[Numbers, list[int]]:
    """Even, feasible duals, and as many tight edges as one pass can match."""
    duals = cost.min(axis=1, initial=_NEVER) // 4 * 2
    partner = [-1] * len(cost)
    taken = np.zeros(len(cost), np.int64)
    for vertex in range(len(cost)):
        if partner[vertex] < 0:
            row = cost[vertex] - duals
            other = int((row + taken).argmin())  # slacks are even, so `taken` only settles ties
            duals[vertex] = row[other]
            if partner[other] < 0:
                partner[vertex], partner[other] = other, vertex
                taken[vertex] = taken[other] = 1
    return duals, partner
