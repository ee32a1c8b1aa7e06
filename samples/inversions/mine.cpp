// How many pairs i < j have a[i] > a[j]? Fast, but wrong.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<int> a(n), tree(n + 1);
    for (int& value : a) std::cin >> value;
    std::vector<int> sorted = a;
    std::sort(sorted.begin(), sorted.end());
    long long count = 0;
    for (int value : a) {
        int rank = sorted.end() - std::lower_bound(sorted.begin(), sorted.end(), value);
        for (int i = rank; i > 0; i -= i & -i) count += tree[i];
        for (int i = rank; i <= n; i += i & -i) ++tree[i];
    }
    std::cout << count << '\n';
}
