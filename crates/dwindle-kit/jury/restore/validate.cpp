#include "../strict_input.hpp"

// From the right, each sum must be exactly that of the least few unplaced values.
int main(int argc, char** argv) {
    const std::vector<Number> sums = read_values(argc, argv);
    const int n = static_cast<int>(sums.size());
    std::vector<Number> tree(n + 1);
    for (int value = 1; value <= n; ++value) {
        for (int node = value; node <= n; node += node & -node) tree[node] += value;
    }
    for (int i = n - 1; i >= 0; --i) {
        Number rest = sums[i];
        int below = 0;
        for (int step = 1 << 30; step > 0; step /= 2) {
            if (step <= n - below && tree[below + step] <= rest) {
                below += step;
                rest -= tree[below];
            }
        }
        require(rest == 0 && below < n, "no permutation has these sums");
        for (int node = below + 1; node <= n; node += node & -node) tree[node] -= below + 1;
    }
    return valid;
}
