// n:2e5; a[n]:-1e9..1e9
// How many segments have a sum that n divides?
// BUG 1: a remainder is negative
// BUG 2: the count is a 32-bit integer

#include <bits/stdc++.h>
#include "common.hpp"

int main() {
#if defined GENERATOR
    int n = between(1, 10);
    say(n), say_random(n, -100, 100);
#else
    int n = next();
    auto a = read_list(n);
    conditional_t<BUG == 2, int, ll> found = 0;
#ifdef BRUTE
    for (int l = 0; l < n; l++)
        for (ll r = l, sum = 0; r < n; r++) found += (sum += a[r]) % n == 0;
#else
    vector<int> seen(n);
    seen[0] = 1;
    partial_sum(a.begin(), a.end(), a.begin());
    for (ll sum : a) found += seen[BUG == 1 ? sum % n : (sum % n + n) % n]++;
#endif
    say(found);
#endif
}
