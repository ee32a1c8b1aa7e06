// n:2e5; a[n]:1e9
// The length of the longest strictly rising subsequence.
// BUG 1: equal values rise
// BUG 2: infinity is 10^9, which is a value

#include <bits/stdc++.h>
#include "common.hpp"

int main() {
#if defined GENERATOR
    int n = between(1, 10);
    say(n), say_random(n, 1, 100);
#elif defined BRUTE
    int n = next();
    auto a = read_list(n);
    vector<int> longest(n, 1);
    for (int j = 0; j < n; j++)
        for (int i = 0; i < j; i++)
            if (a[i] < a[j]) longest[j] = max(longest[j], longest[i] + 1);
    say(*max_element(longest.begin(), longest.end()));
#else
    int n = next();
    const ll infinity = BUG == 2 ? 1e9 : 2e9;
    vector<ll> ends(n + 1, infinity);
    for (ll x : read_list(n)) *lower_bound(ends.begin(), ends.end() - 1, x + (BUG == 1)) = x;
    say(find(ends.begin(), ends.end(), infinity) - ends.begin());
#endif
}
