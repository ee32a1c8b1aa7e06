// The buffered input and output that contestants use when time is tight.
#pragma once

#include <charconv>
#include <cstdint>
#include <cstdio>
#include <vector>

inline int next_byte() {
    static char buffer[1 << 16];
    static const char *next = buffer, *end = buffer;
    if (next == end) {
        next = buffer;
        end = buffer + std::fread(buffer, 1, sizeof buffer, stdin);
        if (next == end) return EOF;
    }
    return *next++;
}

inline uint64_t read_number() {
    int byte = next_byte();
    while (byte != EOF && byte < '0') byte = next_byte();
    uint64_t number = 0;
    for (; byte >= '0'; byte = next_byte()) number = number * 10 + (byte - '0');
    return number;
}

inline void print_line(const std::vector<uint32_t> &numbers) {
    constexpr int longest = 11;
    static char buffer[1 << 16];
    char *end = buffer;
    for (size_t i = 0; i < numbers.size(); i++) {
        if (end + longest > buffer + sizeof buffer) {
            std::fwrite(buffer, 1, end - buffer, stdout);
            end = buffer;
        }
        end = std::to_chars(end, end + longest, numbers[i]).ptr;
        *end++ = i + 1 < numbers.size() ? ' ' : '\n';
    }
    std::fwrite(buffer, 1, end - buffer, stdout);
}
