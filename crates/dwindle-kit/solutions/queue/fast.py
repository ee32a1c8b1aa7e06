# Nowcoder NC221651, in O(n^2) time, which is ample for n <= 1000. Python 3.7 or later.
#
# Nobody is affected by those behind them. Someone who leaves in round d adds one to the rank of
# everyone behind for d - 1 rounds: call that their stay. So by the end of round t, a person has
# lost t, plus min(t, stay) for each person ahead, and they leave in the first round in which that
# reaches their patience.

from __future__ import annotations

import sys
from bisect import insort


def last_round(patience: int, stays: list[int]) -> int:
    """When a person leaves, given the stays of those ahead in rising order."""
    rank = len(stays) + 1
    for stay in stays:
        if stay * rank >= patience:
            break
        patience -= stay
        rank -= 1
    return (patience + rank - 1) // rank


def main() -> None:
    _, *line = map(int, sys.stdin.read().split())
    stays: list[int] = []
    departures = []
    for person, patience in enumerate(line, 1):
        last = last_round(patience, stays)
        departures.append((last, person))
        insort(stays, max(last - 1, 0))
    print(*(person for _, person in sorted(departures)))


if __name__ == "__main__":
    main()
