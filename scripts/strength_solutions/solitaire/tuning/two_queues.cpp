// As in a contest: macros, sorted coordinates packed into 24 bits, and two queues.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <unordered_map>
using namespace std;
#define rep(i, n) for (int i = 0; i < (n); i++)

struct P { int x, y; };
bool cmp(const P& a, const P& b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }
struct Node { P p[4]; int step; };
int dir[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
unordered_map<int, int> vis;

int code(Node& s) {
  sort(s.p, s.p + 4, cmp);
  int h = 0;
  rep(i, 4) h = h << 6 | s.p[i].x << 3 | s.p[i].y;
  return h;
}
bool has(const Node& s, int x, int y) {
  rep(i, 4) if (s.p[i].x == x && s.p[i].y == y) return true;
  return false;
}
bool bfs(Node s, int side) {
  queue<Node> q;
  s.step = 0;
  int& first = vis[code(s)];
  if (first) return true;
  first = side;
  q.push(s);
  while (!q.empty()) {
    Node u = q.front();
    q.pop();
    if (u.step >= 4) break;
    rep(i, 4) rep(d, 4) {
      int x = u.p[i].x + dir[d][0], y = u.p[i].y + dir[d][1];
      if (has(u, x, y)) {
        x += dir[d][0];
        y += dir[d][1];
        if (has(u, x, y)) continue;
      }
      if (x < 0 || x >= 8 || y < 0 || y >= 8) continue;
      Node v = u;
      v.p[i].x = x;
      v.p[i].y = y;
      v.step++;
      int& mark = vis[code(v)];
      if (mark == side) continue;
      if (mark) return true;
      mark = side;
      q.push(v);
    }
  }
  return false;
}
int main() {
  Node a, b;
  while (~scanf("%d%d", &a.p[0].x, &a.p[0].y)) {
    for (int i = 1; i < 4; i++) scanf("%d%d", &a.p[i].x, &a.p[i].y);
    rep(i, 4) scanf("%d%d", &b.p[i].x, &b.p[i].y);
    rep(i, 4) { a.p[i].x--; a.p[i].y--; b.p[i].x--; b.p[i].y--; }
    vis.clear();
    bfs(a, 1);
    printf(bfs(b, 2) ? "YES\n" : "NO\n");
  }
  return 0;
}
