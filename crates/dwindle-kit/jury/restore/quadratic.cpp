// Too slow for long inputs: it adds up the unplaced values one at a time.

#include <iostream>
#include <set>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<long long> sums(n);
    for (long long& sum : sums) std::cin >> sum;
    std::set<int> unplaced;
    for (int value = 1; value <= n; ++value) unplaced.insert(value);
    std::vector<int> permutation(n);
    for (int i = n - 1; i >= 0; --i) {
        auto value = unplaced.begin();
        while (sums[i] > 0) sums[i] -= *value++;
        permutation[i] = *value;
        unplaced.erase(value);
    }
    for (int element : permutation) std::cout << element << '\n';
}
