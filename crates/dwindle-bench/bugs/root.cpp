// x:0..1e18
// The square root, rounded down.
// BUG 1: it is taken in floating point

#include <bits/stdc++.h>
#include "common.hpp"

int main() {
#if defined GENERATOR
    say(between(0, 1000000000));
#else
    ll x = next(), root = BUG == 1 ? sqrt(x) : 0;
    for (ll step = 1 << 30; step && BUG != 1; step /= 2)
        if ((root + step) * (root + step) <= x) root += step;
    say(root);
#endif
}
