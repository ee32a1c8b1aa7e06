// An input validator in Kattis's form: status 42 for a valid test, and 43 for any other.
// Three arguments replace the contest's limits: the greatest n, the least value and the greatest.

#include <cstdio>
#include <cstdlib>
#include <vector>

using Number = unsigned long long;

struct Limits {
    Number longest, least, most;
};

const Limits contest_limits = {};

const int valid = 42, invalid = 43;

inline void require(bool holds, const char* otherwise) {
    if (holds) return;
    std::fprintf(stderr, "%s\n", otherwise);
    std::exit(invalid);
}

inline Number read_number(Number least, Number most, char followed_by) {
    Number number = 0;
    int digits = 0, next;
    for (; (next = std::getchar()) >= '0' && next <= '9'; ++digits) {
        const Number digit = next - '0';
        require(digits == 0 || number > 0, "a number has a leading zero");
        require(digit <= most && number <= (most - digit) / 10, "a number is too large");
        number = number * 10 + digit;
    }
    require(digits > 0, "expected a number");
    require(number >= least, "a number is too small");
    require(next == followed_by, followed_by == ' ' ? "expected a space" : "expected a line feed");
    return number;
}

inline std::vector<Number> read_values(int argc, const char* const* argv) {
    const auto argument = [&](int index) { return std::strtoull(argv[index], nullptr, 10); };
    const Limits limits = argc > 3 ? Limits{argument(1), argument(2), argument(3)} : contest_limits;
    std::vector<Number> values(read_number(1, limits.longest, '\n'));
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = read_number(limits.least, limits.most, i + 1 < values.size() ? ' ' : '\n');
    }
    require(std::getchar() == EOF, "expected the end of the input");
    return values;
}
