// n:2e5; tree(n)
// The most edges on a path.
// BUG 1: the path is taken to pass the root
// BUG 2: an array has 10^5 entries

#include <bits/stdc++.h>
#include "common.hpp"

vector<int> near[200001];
int height[BUG == 2 ? 100005 : 200001], best;

void climb(int u, int parent) {
    for (int v : near[u]) {
        if (v == parent) continue;
        climb(v, u);
        if (BUG != 1 || u == 1) best = max(best, height[u] + height[v] + 1);
        height[u] = max(height[u], height[v] + 1);
    }
}

int depth(int u, int parent) {
    int deepest = 0;
    for (int v : near[u]) deepest = max(deepest, v == parent ? 0 : 1 + depth(v, u));
    return deepest;
}

int main() {
#if defined GENERATOR
    int n = between(1, 10);
    say(n);
    for (int v = 2; v <= n; v++) say(between(1, v - 1)), say(v);
#else
    int n = next();
    for (int i = 1; i < n; i++) {
        int u = next(), v = next();
        near[u].push_back(v), near[v].push_back(u);
    }
#ifdef BRUTE
    for (int u = 1; u <= n; u++) best = max(best, depth(u, 0));
#else
    climb(1, 0);
#endif
    say(best);
#endif
}
