// s[1..2e5]:[a-z]; p[1..2e5]:[a-z]
// How often does p occur in s?
// BUG 1: overlapping matches are missed
// BUG 2: a mismatch falls back only once

#include <bits/stdc++.h>
#include "common.hpp"

int main() {
#if defined GENERATOR
    for (int longest : {10, 4}) {
        for (int len = between(1, longest); len--;) putchar("ab"[between(0, 1)]);
        puts("");
    }
#else
    string s, p;
    cin >> s >> p;
    int found = 0;
#ifdef BRUTE
    for (size_t at = 0; at < s.size(); at++) found += s.compare(at, p.size(), p) == 0;
#else
    string both = p + "#" + s;
    vector<size_t> border(both.size());
    for (size_t i = 1, k = 0; i < both.size(); i++) {
        for (int falls = 0; k && both[i] != both[k] && (BUG != 2 || !falls); falls++) k = border[k - 1];
        border[i] = k += both[i] == both[k];
        if (k == p.size()) found++, k *= BUG != 1;
    }
#endif
    say(found);
#endif
}
