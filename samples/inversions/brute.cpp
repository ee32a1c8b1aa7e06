// How many pairs i < j have a[i] > a[j]? Right, but quadratic.
#include <iostream>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<int> a(n);
    long long count = 0;
    for (int j = 0; j < n; ++j) {
        std::cin >> a[j];
        for (int i = 0; i < j; ++i) count += a[i] > a[j];
    }
    std::cout << count << '\n';
}
