// restore by descent on a Fenwick tree of the unused values. The sums must be possible.
#include "fast_io.hpp"

int main() {
    const size_t n = read_number();
    std::vector<uint64_t> sums(n), tree(n + 1);
    for (size_t i = 0; i < n; i++) sums[i] = read_number();
    for (size_t i = 1; i <= n; i++) {
        const uint64_t width = i & -i;
        tree[i] = width * (2 * i - width + 1) / 2;
    }

    size_t top = 1;
    while (top * 2 <= n) top *= 2;
    std::vector<uint32_t> elements(n);
    for (size_t position = n; position-- > 0;) {
        uint64_t rest = sums[position];
        size_t below = 0;
        for (size_t step = top; step > 0; step /= 2) {
            if (below + step <= n && tree[below + step] <= rest) {
                below += step;
                rest -= tree[below];
            }
        }
        const size_t value = below + 1;
        elements[position] = value;
        for (size_t i = value; i <= n; i += i & -i) tree[i] -= value;
    }
    print_line(elements);
}
