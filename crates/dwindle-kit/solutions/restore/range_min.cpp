// Codeforces 1208D, in O(n log n) time. C++11 or later.
//
// Place the values in rising order. A position's remainder is its sum, less the placed values to
// its left. The least unplaced value has a remainder of zero, and adds to the remainder of every
// open position to its right, so it belongs at the rightmost zero. A segment tree with lazy tags
// finds that zero, and then subtracts the value from all that lies beyond.

#include <algorithm>
#include <iostream>
#include <vector>

class Remainders {
public:
    explicit Remainders(const std::vector<long long>& sums)
        : size(static_cast<int>(sums.size())), least(4 * size), tag(4 * size) {
        build(1, 0, size, sums);
    }

    int rightmost_zero() {
        int node = 1, low = 0, high = size;
        while (high - low > 1) {
            push_down(node);
            const int middle = (low + high) / 2;
            if (least[2 * node + 1] == 0) {
                node = 2 * node + 1;
                low = middle;
            } else {
                node = 2 * node;
                high = middle;
            }
        }
        return low;
    }

    // Adds to the positions in [from, to).
    void add(int from, int to, long long amount) { add(1, 0, size, from, to, amount); }

private:
    // Here and below, `node` covers the positions in [low, high).
    void build(int node, int low, int high, const std::vector<long long>& sums) {
        if (high - low == 1) {
            least[node] = sums[low];
            return;
        }
        const int middle = (low + high) / 2;
        build(2 * node, low, middle, sums);
        build(2 * node + 1, middle, high, sums);
        pull_up(node);
    }

    void add(int node, int low, int high, int from, int to, long long amount) {
        if (to <= low || high <= from) return;
        if (from <= low && high <= to) return apply(node, amount);
        push_down(node);
        const int middle = (low + high) / 2;
        add(2 * node, low, middle, from, to, amount);
        add(2 * node + 1, middle, high, from, to, amount);
        pull_up(node);
    }

    void apply(int node, long long amount) {
        least[node] += amount;
        tag[node] += amount;
    }

    void push_down(int node) {
        apply(2 * node, tag[node]);
        apply(2 * node + 1, tag[node]);
        tag[node] = 0;
    }

    void pull_up(int node) { least[node] = std::min(least[2 * node], least[2 * node + 1]); }

    int size;
    // A tag is what has been added to a node, and not yet to its children.
    std::vector<long long> least, tag;
};

int main() {
    std::ios::sync_with_stdio(false);
    int n;
    std::cin >> n;
    std::vector<long long> sums(n);
    for (long long& sum : sums) std::cin >> sum;

    const long long never_zero_again = 1LL << 62;
    Remainders remainders(sums);
    std::vector<int> permutation(n);
    for (int value = 1; value <= n; ++value) {
        const int position = remainders.rightmost_zero();
        permutation[position] = value;
        remainders.add(position, position + 1, never_zero_again);
        remainders.add(position + 1, n, -value);
    }
    for (int i = 0; i < n; ++i) std::cout << permutation[i] << (i + 1 < n ? ' ' : '\n');
}
