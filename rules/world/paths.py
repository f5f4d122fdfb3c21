"""Walks over hexes and rooms alike."""

from collections.abc import Callable, Container, Iterable, Iterator
from heapq import heappop, heappush
from itertools import islice
from typing import TypeVar

from rules.world.hexes import Hex, around

Node = TypeVar("Node")


def spread(start: Node, exits: Callable[[Node], Iterable[Node]]) -> Iterator[tuple[Node, int]]:
    """Every place that can be walked to, nearest first, with its number of steps."""
    queue, seen = [(start, 0)], {start}
    for place, steps in queue:
        yield place, steps
        for near in exits(place):
            if near not in seen:
                seen.add(near)
                queue.append((near, steps + 1))


def within(ground: Container[Hex]) -> Callable[[Hex], list[Hex]]:
    return lambda spot: [near for near in around(spot) if near in ground]


def patches(ground: Iterable[Hex], largest: int | None = None) -> list[list[Hex]]:
    """The ground in connected pieces of at most `largest` hexes."""
    left = set(ground)
    found = []
    for start in sorted(left):
        if start in left:
            found.append([spot for spot, _ in islice(spread(start, within(left)), largest)])
            left.difference_update(found[-1])
    return found


def cheapest(start: Hex, goal: Hex, cost: Callable[[Hex], int | None]) -> tuple[Hex, ...]:
    """The cheapest way over the hexes that have a cost, or nothing if there is none."""
    queue, came_from = [(0, goal)], {goal: goal}
    while queue and start not in came_from:
        spent, spot = heappop(queue)
        for near in around(spot):
            if near not in came_from and (price := cost(near)) is not None:
                came_from[near] = spot
                heappush(queue, (spent + price, near))
    if start not in came_from:
        return ()
    way = [start]
    while way[-1] != goal:
        way.append(came_from[way[-1]])
    return tuple(way)
