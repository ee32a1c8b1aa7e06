// Codeforces 1208D, in O(n log n) time. C++11 or later.
//
// Work from the right. The elements before a position are the values not yet placed, so the
// element there is the unplaced value whose smaller unplaced values add up to its sum. A Fenwick
// tree of the unplaced values finds it in one descent.

#include <iostream>
#include <vector>

class Unplaced {
public:
    explicit Unplaced(int n) : size(1) {
        while (size <= n) size *= 2;
        tree.assign(size, 0);
        for (int value = 1; value < size; ++value) add(value, value);
    }

    // Removes the value whose smaller values add up to `sum`.
    int take(long long sum) {
        int below = 0;
        for (int step = size / 2; step > 0; step /= 2) {
            if (tree[below + step] <= sum) {
                below += step;
                sum -= tree[below];
            }
        }
        const int value = below + 1;
        add(value, -value);
        return value;
    }

private:
    void add(int index, int amount) {
        for (; index < size; index += index & -index) tree[index] += amount;
    }

    int size;
    std::vector<long long> tree;
};

int main() {
    std::ios::sync_with_stdio(false);
    int n;
    std::cin >> n;
    std::vector<long long> sums(n);
    for (long long& sum : sums) std::cin >> sum;

    Unplaced unplaced(n);
    std::vector<int> permutation(n);
    for (int i = n - 1; i >= 0; --i) permutation[i] = unplaced.take(sums[i]);
    for (int i = 0; i < n; ++i) std::cout << permutation[i] << (i + 1 < n ? ' ' : '\n');
}
