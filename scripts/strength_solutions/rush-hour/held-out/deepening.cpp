// Iterative deepening on the grid itself, bounded by the red car's way and what blocks it.
#include <cstdio>
#include <map>
#include <vector>
#define FOR(i, a, b) for (int i = (a); i < (b); ++i)
typedef long long ll;

struct Car { int r, c, len; bool flat; };
std::vector<Car> cars(11);
int g[6][6];
std::map<ll, int> best;

int estimate() {
  int h = 6 - cars[1].c;
  FOR(c, cars[1].c + 2, 6) {
    int id = g[2][c];
    if (!id) continue;
    const Car& k = cars[id];
    if (k.flat) return 99;
    // A lorry only clears the row by going down.
    h += k.len == 3 ? 3 - k.r : 1;
  }
  return h;
}

void paint(int id, int with) {
  const Car& k = cars[id];
  FOR(i, 0, k.len) {
    if (k.flat) g[k.r][k.c + i] = with;
    else g[k.r + i][k.c] = with;
  }
}

bool dfs(int left) {
  int h = estimate();
  if (h > left) return false;
  if (h == 6 - cars[1].c) return true;
  ll key = 0;
  FOR(id, 1, 11) key = key * 6 + (cars[id].flat ? cars[id].c : cars[id].r);
  int& seen = best[key];
  if (seen >= left) return false;
  seen = left;
  FOR(id, 1, 11) {
    Car& k = cars[id];
    if (k.len == 0) continue;
    int& pos = k.flat ? k.c : k.r;
    for (int s = -1; s <= 1; s += 2) {
      int nose = s < 0 ? pos - 1 : pos + k.len;
      if (nose < 0 || nose > 5) continue;
      if (k.flat ? g[k.r][nose] : g[nose][k.c]) continue;
      paint(id, 0);
      pos += s;
      paint(id, id);
      if (dfs(left - 1)) return true;
      paint(id, 0);
      pos -= s;
      paint(id, id);
    }
  }
  return false;
}

int main() {
  FOR(r, 0, 6) FOR(c, 0, 6) {
    scanf("%d", &g[r][c]);
    if (g[r][c] == 0) continue;
    Car& k = cars[g[r][c]];
    if (k.len == 0) k.r = r, k.c = c;
    else k.flat = k.r == r;
    k.len++;
  }
  int answer = 2;
  while (answer <= 10 && !dfs(answer)) answer++;
  printf("%d\n", answer > 10 ? -1 : answer);
}
