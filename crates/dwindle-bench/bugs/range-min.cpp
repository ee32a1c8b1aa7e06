// n,q:2e5; a[n]:1e9; q{l:n r:l..n}
// The least value in each range.
// BUG 1: the table has one level too few
// BUG 2: the level is one too low

#include <bits/stdc++.h>
#include "common.hpp"

int main() {
#if defined GENERATOR
    int n = between(1, 10), q = between(1, 10);
    say(n), say(q), say_random(n, 1, 100);
    for (int l; q--;) say(l = between(1, n)), say(between(l, n));
#else
    int n = next(), q = next();
    auto a = read_list<int>(n);
#ifdef BRUTE
    while (q--) {
        int l = next(), r = next();
        say(*min_element(a.begin() + l - 1, a.begin() + r));
    }
#else
    static int least[18][200000];
    copy(a.begin(), a.end(), least[0]);
    for (int k = 1; k < (BUG == 1 ? 17 : 18); k++)
        for (int i = 0; i + (1 << k) <= n; i++) least[k][i] = min(least[k - 1][i], least[k - 1][i + (1 << k) / 2]);
    while (q--) {
        int l = next() - 1, r = next(), k = __lg(max(1, (r - l) / (BUG == 2 ? 2 : 1)));
        say(min(least[k][l], least[k][r - (1 << k)]));
    }
#endif
#endif
}
