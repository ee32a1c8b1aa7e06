// n:2e5; a[n]:-1e9..1e9
// The greatest sum of a segment that is not empty.
// BUG 1: the empty segment counts
// BUG 2: the sum is a 32-bit integer

#include <bits/stdc++.h>
#include "common.hpp"

int main() {
#if defined GENERATOR
    int n = between(1, 10);
    say(n), say_random(n, -100, 100);
#else
    int n = next();
    auto a = read_list(n);
    ll best = BUG == 1 ? 0 : a[0];
#ifdef BRUTE
    for (int l = 0; l < n; l++)
        for (ll r = l, sum = 0; r < n; r++) best = max(best, sum += a[r]);
#else
    conditional_t<BUG == 2, int, ll> sum = 0;
    for (ll x : a) sum = max<ll>(sum, 0) + x, best = max<ll>(best, sum);
#endif
    say(best);
#endif
}
