// n,q:2e5; q{1 u:n v:n | 2 u:n}
// `1 u v` joins two groups, and `2 u` prints the size of one.
// BUG 1: a group is joined to itself
// BUG 2: paths are never shortened

#include <bits/stdc++.h>
#include "common.hpp"

int main() {
#if defined GENERATOR
    int n = between(1, 10), q = between(1, 10);
    say(n), say(q);
    for (int kind; q--;) say(kind = between(1, 2)), say_random(3 - kind, 1, n);
#else
    int n = next(), q = next();
    vector<int> parent(n + 1), size(n + 1, 1);
    iota(parent.begin(), parent.end(), 0);
    auto root = [&](int u) {
        while (parent[u] != u) u = BUG == 2 ? parent[u] : parent[u] = parent[parent[u]];
        return u;
    };
    while (q--) {
        int kind = next(), u = root(next()), v = kind == 1 ? root(next()) : 0;
#ifdef BRUTE
        if (kind == 1) replace(parent.begin(), parent.end(), u, v);
        else say(count(parent.begin(), parent.end(), u));
#else
        if (kind == 2) say(size[u]);
        else if (u != v || BUG == 1) parent[u] = v, size[v] += size[u];
#endif
    }
#endif
}
