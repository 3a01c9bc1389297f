"""Small finite rings as tables, on the numbers from 0, which is their zero."""

from itertools import count
from typing import NamedTuple

import numpy as np

from podium.tournaments.tables.seating import Numbers


class Ring(NamedTuple):
    plus: Numbers
    times: Numbers


def integers(order: int) -> Ring:
    """The integers modulo `order`."""
    elements = np.arange(order)
    return Ring(np.add.outer(elements, elements) % order, np.outer(elements, elements) % order)


def fields(order: int) -> Ring:
    """The product of one finite field for each prime power in `order`."""
    ring = integers(1)
    for prime in range(2, order + 1):
        additive = integers(1)
        while order % prime == 0:
            additive, order = _product(additive, integers(prime)), order // prime
        if len(additive.plus) > 1:
            ring = _product(ring, _field(additive.plus, prime))
    return ring


def _product(a: Ring, b: Ring) -> Ring:
    order = len(a.plus) * len(b.plus)
    high, low = np.divmod(np.arange(order), len(b.plus))
    return Ring(*(x[np.ix_(high, high)] * len(y) + y[np.ix_(low, low)] for x, y in zip(a, b, strict=True)))


def _field(plus: Numbers, prime: int) -> Ring:
    """Read each element's digits as a polynomial, and find a reduction under which x generates them all."""
    order = len(plus)
    for reduction in count(1):
        powers = [1]
        for _ in range(order - 1):
            overflow, power = divmod(powers[-1] * prime, order)
            for _ in range(overflow):
                power = int(plus[power, reduction])
            powers.append(power)
        if powers.pop() == 1 and len(set(powers)) == order - 1:
            break
    logarithm = np.argsort(powers)  # of the elements from 1
    times = np.zeros_like(plus)
    times[1:, 1:] = np.array(powers)[np.add.outer(logarithm, logarithm) % (order - 1)]
    return Ring(plus, times)
