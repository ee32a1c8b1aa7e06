// n:2e5; n{start:1e9-1 end:start+1..1e9}
// The most films that can be watched whole.
// BUG 1: a film cannot start as another ends
// BUG 2: the comparison for sorting is not strict

#include <bits/stdc++.h>
#include "common.hpp"

int main() {
#if defined GENERATOR
    int n = between(1, 10);
    say(n);
    for (int start; n--;) say(start = between(1, 99)), say(between(start + 1, 100));
#else
    vector<pair<int, int>> films(next());
    for (auto& [end, start] : films) start = next(), end = next();
    int watched = 0;
#ifdef BRUTE
    for (int now = 0;; watched++) {
        int soonest = INT_MAX;
        for (auto [end, start] : films) soonest = min(soonest, start >= now ? end : INT_MAX);
        if ((now = soonest) == INT_MAX) break;
    }
#else
    sort(films.begin(), films.end(), [](auto a, auto b) { return a.first < b.first + (BUG == 2); });
    int now = 0;
    for (auto [end, start] : films)
        if (start >= now + (BUG == 1)) watched++, now = end;
#endif
    say(watched);
#endif
}
