// n:2..1e5 m:2e5; graph(n,m) connected w:1e9
// The length of the shortest route from 1 to n.
// BUG 1: edges are followed one way only
// BUG 2: infinity is too small

#include <bits/stdc++.h>
#include "common.hpp"

int main() {
#if defined GENERATOR
    int n = between(2, 8);
    vector<pair<int, int>> edges;
    for (int v = 2; v <= n; v++)
        for (int u = 1, parent = between(1, v - 1); u < v; u++)
            if (u == parent || !between(0, 3)) edges.emplace_back(u, v);
    say(n), say(edges.size());
    for (auto [u, v] : edges) say(u), say(v), say(between(1, 100));
#else
    int n = next(), m = next();
    vector<vector<pair<int, ll>>> out(n + 1);
    while (m--) {
        int u = next(), v = next(), w = next();
        out[u].emplace_back(v, w);
        if (BUG != 1) out[v].emplace_back(u, w);
    }
    vector<ll> far(n + 1, BUG == 2 ? 1e12 : 1e18);
    far[1] = 0;
#ifdef BRUTE
    for (int round = 0; round < n; round++)
        for (int u = 1; u <= n; u++)
            for (auto [v, w] : out[u]) far[v] = min(far[v], far[u] + w);
#else
    for (set<pair<ll, int>> open{{0, 1}}; !open.empty();) {
        int u = open.extract(open.begin()).value().second;
        for (auto [v, w] : out[u])
            if (far[u] + w < far[v]) open.erase({far[v], v}), open.emplace(far[v] = far[u] + w, v);
    }
#endif
    say(far[n]);
#endif
}
