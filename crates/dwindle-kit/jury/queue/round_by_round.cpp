// Too slow for great patience: it plays every round.

#include <iostream>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<long long> patience(n);
    for (long long& each : patience) std::cin >> each;
    for (int waiting = n; waiting > 0;) {
        waiting = 0;
        for (int i = 0; i < n; ++i) {
            if (patience[i] <= 0) continue;
            patience[i] -= waiting + 1;
            if (patience[i] > 0) {
                ++waiting;
            } else {
                std::cout << i + 1 << '\n';
            }
        }
    }
}
