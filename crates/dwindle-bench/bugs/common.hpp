// Each problem is one file, whose first line is its description. It is right as it stands.
// With BUG defined as a number it has that bug, which a line `// BUG number: name` announces.
// With BRUTE it is a brute force, and with GENERATOR it prints a small random input.

using namespace std;
using ll = long long;

#ifndef BUG
#define BUG 0
#endif

inline ll next() {
    ll value = 0;
    return scanf("%lld", &value) == 1 ? value : 0;
}

template <class T = ll> vector<T> read_list(int count) {
    vector<T> values(count);
    generate(values.begin(), values.end(), [] { return T(next()); });
    return values;
}

inline void say(ll value) { printf("%lld\n", value); }

inline int between(int low, int high) {
    static mt19937 engine(random_device{}());
    return uniform_int_distribution<int>(low, high)(engine);
}

inline void say_random(int count, int low, int high) {
    while (count--) say(between(low, high));
}
