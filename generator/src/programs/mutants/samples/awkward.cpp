// Everything that makes a switch hard to place. No mutant of it has undefined behaviour.
#include <algorithm>
#include <array>
#include <cstdio>
#include <string>
#define rep(i, n) for (int i = 0; i < (n); i++)
#define MASK 1 << 2
#define SIDE 8

const int SIZE = 4;
constexpr int square(int n) { return n * n; }
constexpr int twice(int n) { return n + n; }
constexpr int STEPS[] = {3, -2};
std::array<int, square(SIZE)> cells;
enum { LAST = SIZE - 1 };

template <int N, class T> T scaled(T value) {
  if constexpr (N > 1) return value * N;
  else return value;
}

struct Bits {
  unsigned low : 3;
  static constexpr long WEIGHTS[2] = {5, 7};
  bool operator<(Bits other) { return low < other.low; }
};

int calls;
bool counted() { return ++calls > 1; }

int main() {
  int x = 1, y = 0, *nothing = 0;
  if (std::scanf("%d %d", &y, &calls) == EOF) return 0;
  x = 6;
  long long key = 0;
  rep(i, SIZE) key = key << 9 | (x + i);
  for (int step : STEPS) {
    if (step < 0 && y >= SIDE) continue;
    key += twice(step) + scaled<2>(y);
  }
  for (long weight : Bits::WEIGHTS) key ^= weight;
  Bits a{2}, b{5};
  if (a < b || counted()) key -= std::min(x, y);
  if (counted() && x != y) key += MASK + 1;
  switch (y & 3) {
    case LAST: key++; break;
    default: key--;
  }
  const std::string word = std::string("a") + "b";
  auto is_long = [&](size_t than) { return word.size() > than; };
  std::printf("%lld %d %d %d %zu\n", key, calls, is_long(1) ? x : y, !nothing, cells.size());
  return 0;
}
