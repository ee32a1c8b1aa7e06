# Codeforces 1208D, in O(n log n) time. Python 3.7 or later.
#
# Work from the right. The elements before a position are the values not yet placed, so the
# element there is the unplaced value whose smaller unplaced values add up to its sum. A Fenwick
# tree of the unplaced values finds it in one descent.

from __future__ import annotations

import sys


def restore(sums: list[int]) -> list[int]:
    height = len(sums).bit_length()
    steps = [1 << level for level in reversed(range(height))]
    # Node i holds the total of the last (i & -i) values up to i.
    tree = [(i & -i) * (2 * i - (i & -i) + 1) // 2 for i in range(1 << height)]

    backwards = []
    for rest in reversed(sums):
        below = 0
        covering = []
        for step in steps:
            node = below + step
            if tree[node] <= rest:
                rest -= tree[node]
                below = node
            else:
                covering.append(node)
        # The nodes that the descent turned away from are just those that hold the value.
        value = below + 1
        for node in covering:
            tree[node] -= value
        backwards.append(value)
    return backwards[::-1]


def main() -> None:
    _, *sums = map(int, sys.stdin.read().split())
    print(" ".join(map(str, restore(sums))))


if __name__ == "__main__":
    main()
