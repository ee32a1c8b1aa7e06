// Too slow for any group: whoever drops past zero waits on, until their patience wraps around.

#include <iostream>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<unsigned long long> patience(n);
    for (unsigned long long& each : patience) std::cin >> each;
    for (int waiting = n; waiting > 0;) {
        waiting = 0;
        for (int i = 0; i < n; ++i) {
            if (patience[i] == 0) continue;
            patience[i] -= ++waiting;
            if (patience[i] == 0) std::cout << i + 1 << '\n';
        }
    }
}
