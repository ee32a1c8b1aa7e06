// n:100 w:1e5; n{weight:w value:1e9}
// The greatest value of items that weigh at most w together.
// BUG 1: an item can be taken twice
// BUG 2: an item as heavy as the limit is left out

#include <bits/stdc++.h>
#include "common.hpp"

int main() {
#if defined GENERATOR
    int n = between(1, 10), w = between(1, 100);
    say(n), say(w);
    while (n--) say(between(1, w)), say(between(1, 100));
#else
    int n = next(), w = next();
    auto items = read_list(2 * n);
#ifdef BRUTE
    function<ll(int, ll)> best = [&](int i, ll room) {
        if (room < 0 || i == n) return room < 0 ? ll(-1e18) : 0;
        return max(best(i + 1, room), items[2 * i + 1] + best(i + 1, room - items[2 * i]));
    };
    say(best(0, w));
#else
    vector<ll> best(w + 1);
    for (int i = 0; i < n; i++) {
        ll weight = items[2 * i], value = items[2 * i + 1];
        for (ll step = weight; step <= w && (BUG != 2 || weight < w); step++) {
            ll room = BUG == 1 ? step : w + weight - step;
            best[room] = max(best[room], best[room - weight] + value);
        }
    }
    say(best[w]);
#endif
#endif
}
