// restore, by descent on a Fenwick tree. Tests edit it into the mistakes that contestants make.
#include <cstdio>
#include <ctime>
#include <vector>
using namespace std;
int n, p[2000001];
long long s[2000001], tree[2000001];
void add(int at, long long by) {
  for (; at <= n; at += at & -at) tree[at] += by;
}
int place(int i) {
  int at = 0;
  for (int step = 1 << 20; step; step /= 2)
    if (at + step <= n && tree[at + step] <= s[i]) s[i] -= tree[at += step];
  add(at + 1, -(at + 1));
  return at + 1;
}
int main() {
  scanf("%d", &n);
  for (int i = 1; i <= n; i++) scanf("%lld", &s[i]), add(i, i);
  for (int i = n; i >= 1; i--) p[i] = place(i);
  // Solved.
  for (int i = 1; i <= n; i++) printf("%d ", p[i]);
}
