"""Edmonds' primal-dual blossom algorithm, with whole rows of the cost matrix handled by NumPy.

Every unmatched vertex roots an alternating tree. As a clock runs, the duals of outer vertices rise and
those of inner ones fall, until an edge becomes tight or an inner blossom's dual reaches zero. Duals are
stored as their value at time zero, so moving the clock costs nothing. Each vertex holds a time that is no
later than its next event, and the true time is worked out only when that comes up.
"""

import numpy as np

from podium.tournaments.matching.blossom import FREE, INNER, OUTER, Blossom, Edge, Numbers, Solution

_NEVER = 2**62
# The rows of `due`, in the order that settles ties: matching more comes before growing a tree.
_MEET, _GROW, _EXPAND = range(3)


class Forest:
    def __init__(self, cost: Numbers) -> None:
        size = len(cost)
        # With even costs and even first duals, two outer vertices always meet at a whole time.
        self.cost = 2 * np.ascontiguousarray(cost, np.int64)
        np.fill_diagonal(self.cost, _NEVER // 2)
        self.duals, self.partner = _greedy_start(self.cost)
        self.now = 0
        self.top = np.array([Blossom(np.array([vertex]), vertex) for vertex in range(size)], object)
        self.trees: dict[int, dict[Blossom, None]] = {}  # ordered sets, so that runs repeat
        self.due = np.full((3, size), _NEVER)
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
            elif (outer := self._tight_outer(kind, vertex)) is None:
                continue
            elif kind == _GROW:
                self._grow(outer, vertex)
            elif self.top[outer].root == self.top[vertex].root:
                self._shrink(outer, vertex)
            else:
                self._augment(outer, vertex)
        outermost = list(dict.fromkeys(self.top))
        closed = list(outermost)
        while closed:
            if (blossom := closed.pop()).children:
                blossom.open(self.partner)
                closed += blossom.children
        return Solution(np.array(self.partner, np.int64), self.duals, outermost)

    def _tight_outer(self, kind: int, vertex: int) -> int | None:
        """An outer vertex with a tight edge to this one. If there is none yet, note when there will be."""
        row = self.cost[vertex] + self.less_outer
        if kind == _MEET:
            row[self.top[vertex].vertices] = _NEVER
        nearest = int(row.argmin())
        time = int(row[nearest] - self.duals[vertex]) // (2 if kind == _MEET else 1)
        self.due[kind, vertex] = time
        return nearest if time == self.now else None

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
        self.due[_MEET, at] = self.now if label == OUTER else _NEVER
        self.due[_GROW, at] = self.now if label == FREE else _NEVER
        self.due[_EXPAND, at] = blossom.dual // 2 if label == INNER and blossom.children else _NEVER

    def _make_outer(self, blossom: Blossom, root: int) -> None:
        self._relabel(blossom, OUTER, root)
        for vertex in blossom.vertices.tolist():
            reached = self.cost[vertex] + self.less_free
            reached -= self.duals[vertex]
            np.minimum(self.due[_GROW], reached, out=self.due[_GROW])

    def _make_inner(self, blossom: Blossom, root: int, entry: Edge) -> None:
        blossom.entry = entry
        self._relabel(blossom, INNER, root)

    def _grow(self, outer: int, free: int) -> None:
        root, reached = self.top[outer].root, self.top[free]
        self._make_inner(reached, root, (outer, free))
        self._make_outer(self.top[self.partner[reached.base]], root)

    def _path_to_root(self, vertex: int) -> list[Blossom]:
        path = [self.top[vertex]]
        while (above := self.partner[path[-1].base]) >= 0:
            inner = self.top[above]
            path += inner, self.top[inner.entry[0]]
        return path

    def _edge_down_to(self, blossom: Blossom) -> Edge:
        return blossom.entry if blossom.label == INNER else (self.partner[blossom.base], blossom.base)

    def _shrink(self, u: int, v: int) -> None:
        """Turn the odd cycle that a tight edge closes within one tree into an outer blossom."""
        down, up = self._path_to_root(u), self._path_to_root(v)
        while down and up and down[-1] is up[-1]:
            fork = down.pop()
            up.pop()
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
            del tree[child]
        tree[blossom] = None
        self.top[vertices] = blossom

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
            edges += [inner.entry for inner in self._path_to_root(end)[1::2]]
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
