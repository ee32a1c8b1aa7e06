// Wrong: everyone keeps the rank that they started with.

#include <iostream>
#include <set>
#include <utility>

int main() {
    int n;
    std::cin >> n;
    std::set<std::pair<long long, int>> departures;
    for (int rank = 1; rank <= n; ++rank) {
        long long patience;
        std::cin >> patience;
        departures.emplace((patience + rank - 1) / rank, rank);
    }
    for (const auto& departure : departures) std::cout << departure.second << '\n';
}
