// n,m:1000; n{s[m]:[.#]}
// How many connected areas of dots are there?
// BUG 1: rows and columns are confused

#include <bits/stdc++.h>
#include "common.hpp"

int n, m;
char grid[1002][1003];

void flood(int row, int column) {
    if (grid[row][column] != '.' || column > (BUG == 1 ? n : m)) return;
    grid[row][column] = 0;
    flood(row - 1, column), flood(row + 1, column), flood(row, column - 1), flood(row, column + 1);
}

int main() {
#if defined GENERATOR
    say(n = between(1, 5)), say(m = between(1, 5));
    for (int cell = 1; cell <= n * m; cell++) printf("%c%s", ".#"[between(0, 1)], cell % m ? "" : "\n");
#else
    n = next(), m = next();
    for (int row = 1; row <= n; row++)
        if (scanf("%1000s", grid[row] + 1) != 1) return 1;
    int rooms = 0;
    for (int row = 1; row <= n; row++)
        for (int column = 1; column <= m; column++) rooms += grid[row][column] == '.', flood(row, column);
    say(rooms);
#endif
}
