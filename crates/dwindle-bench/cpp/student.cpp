// restore as a contestant writes it. KIND is 0 if it is right, 1 if its sums are too narrow, 2 if its
// descent is wrong, and 3 if it takes quadratic time.
#include <bits/stdc++.h>
using namespace std;

#ifndef KIND
#define KIND 0
#endif

int main() {
    ios::sync_with_stdio(false);
    int n;
    cin >> n;
    vector<long long> sums(n);
    for (auto& sum : sums) cin >> sum;
    vector<conditional_t<KIND == 1, int, long long>> tree(n + 1), unused(n + 1);
    auto add = [&](int value, int by) {
        unused[value] += by;
        for (; value <= n; value += value & -value) tree[value] += by;
    };
    for (int value = 1; value <= n; value++) add(value, value);

    vector<int> permutation(n);
    for (int i = n - 1; i >= 0; i--) {
        int below = 0;
        while (KIND == 3 && unused[below + 1] <= sums[i]) sums[i] -= unused[++below];
        for (int step = 1 << 17; step && KIND != 3; step /= 2)
            if (below + step < n && tree[below + step] + (KIND == 2) <= sums[i]) sums[i] -= tree[below += step];
        permutation[i] = below + 1;
        add(below + 1, -(below + 1));
    }
    for (int value : permutation) cout << value << ' ';
}
