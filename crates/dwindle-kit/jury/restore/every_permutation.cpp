// Too slow for any group: it tries the permutations in turn.

#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>

bool fits(const std::vector<int>& permutation, const std::vector<long long>& sums) {
    for (std::size_t i = 0; i < sums.size(); ++i) {
        long long sum = 0;
        for (std::size_t j = 0; j < i; ++j) {
            if (permutation[j] < permutation[i]) sum += permutation[j];
        }
        if (sum != sums[i]) return false;
    }
    return true;
}

int main() {
    int n;
    std::cin >> n;
    std::vector<long long> sums(n);
    for (long long& sum : sums) std::cin >> sum;
    std::vector<int> permutation(n);
    std::iota(permutation.begin(), permutation.end(), 1);
    while (!fits(permutation, sums)) std::next_permutation(permutation.begin(), permutation.end());
    for (int element : permutation) std::cout << element << '\n';
}
