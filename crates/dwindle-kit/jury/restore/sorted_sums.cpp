// Wrong: it takes a smaller sum to mean a smaller element.

#include <iostream>
#include <set>
#include <utility>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::set<std::pair<long long, int>> by_sum_then_from_the_right;
    for (int i = 0; i < n; ++i) {
        long long sum;
        std::cin >> sum;
        by_sum_then_from_the_right.emplace(sum, -i);
    }
    std::vector<int> permutation(n);
    int value = 0;
    for (const auto& entry : by_sum_then_from_the_right) permutation[-entry.second] = ++value;
    for (int element : permutation) std::cout << element << '\n';
}
