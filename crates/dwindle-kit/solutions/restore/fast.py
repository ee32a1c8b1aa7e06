# Codeforces 1208D, in O(n log n) time. Python 3.7 or later.
#
# Work from the right. The elements before a position are the values not yet placed, so the
# element there is the unplaced value whose smaller unplaced values add up to its sum. The unplaced
# values stand in short blocks, and a Fenwick tree of their totals finds the block in one descent.

from __future__ import annotations

import sys

# Within a block `sum` does the work, and it is far faster than the tree levels that it replaces.
BLOCK = 128


def take(block: list[int], total: int) -> int:
    """Removes the value whose smaller values in the block add up to `total`."""
    index = min(total // block[0], len(block))
    excess = sum(block[:index]) - total
    while excess:
        index -= 1
        excess -= block[index]
    return block.pop(index)


def restore(sums: list[int]) -> list[int]:
    height = (len(sums) // BLOCK).bit_length()
    steps = [1 << level for level in reversed(range(height))]
    blocks = [list(range(i * BLOCK + 1, (i + 1) * BLOCK + 1)) for i in range(1 << height)]
    totals = [sum(block) for block in blocks]
    tree = [sum(totals[i & (i - 1) : i]) for i in range(len(blocks))]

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
        value = take(blocks[below], rest)
        # The nodes that the descent turned away from are just those that hold the value.
        for node in covering:
            tree[node] -= value
        backwards.append(value)
    return backwards[::-1]


def main() -> None:
    _, *sums = map(int, sys.stdin.read().split())
    print(" ".join(map(str, restore(sums))))


if __name__ == "__main__":
    main()
