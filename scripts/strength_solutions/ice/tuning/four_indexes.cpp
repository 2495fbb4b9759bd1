// Breadth-first search over an array with an index for each coordinate.
#include <cstdio>
#include <cstring>
#include <queue>
using namespace std;

struct State { int ar, ac, br, bc; };
int n, m;
char grid[13][14];
int dist[12][12][12][12];
int dr[4] = {-1, 1, 0, 0}, dc[4] = {0, 0, -1, 1};

void slide(int& r, int& c, int otherR, int otherC, int d) {
  while (true) {
    int nr = r + dr[d], nc = c + dc[d];
    if (nr < 0 || nr >= n || nc < 0 || nc >= m) return;
    if (grid[nr][nc] == '#') return;
    if (nr == otherR && nc == otherC) return;
    r = nr;
    c = nc;
  }
}

int main() {
  scanf("%d %d", &n, &m);
  State s{};
  for (int i = 0; i < n; i++) {
    scanf("%s", grid[i]);
    for (int j = 0; j < m; j++) {
      if (grid[i][j] == 'A') s.ar = i, s.ac = j;
      if (grid[i][j] == 'B') s.br = i, s.bc = j;
    }
  }
  memset(dist, -1, sizeof dist);
  dist[s.ar][s.ac][s.br][s.bc] = 0;
  queue<State> q;
  q.push(s);
  while (!q.empty()) {
    State u = q.front();
    q.pop();
    int du = dist[u.ar][u.ac][u.br][u.bc];
    if (grid[u.ar][u.ac] == 'F') {
      printf("%d\n", du);
      return 0;
    }
    for (int k = 0; k < 8; k++) {
      State v = u;
      if (k < 4) slide(v.ar, v.ac, v.br, v.bc, k);
      else slide(v.br, v.bc, v.ar, v.ac, k - 4);
      int& dv = dist[v.ar][v.ac][v.br][v.bc];
      if (dv != -1) continue;
      dv = du + 1;
      q.push(v);
    }
  }
  printf("-1\n");
}
