// t:2e5; t{n:2e5 sum; a[n]:2e5}
// In each test, how often does the commonest value occur?
// BUG 1: the counts are not cleared
// BUG 2: the whole table is cleared for each test

#include <bits/stdc++.h>
#include "common.hpp"

int main() {
#if defined GENERATOR
    int t = between(1, 3);
    say(t);
    for (int n; t--;) say(n = between(1, 10)), say_random(n, 1, 100);
#else
    for (int t = next(); t--;) {
        auto a = read_list(next());
        ll most = 0;
#ifdef BRUTE
        for (ll x : a) most = max<ll>(most, count(a.begin(), a.end(), x));
#else
        static ll times[200001];
        for (ll x : a) most = max(most, ++times[x]);
        if (BUG == 2) memset(times, 0, sizeof times);
        for (ll x : a) times[x] *= BUG == 1;
#endif
        say(most);
    }
#endif
}
