/* A depth-first search on a grid, cut by a lower bound and by a table of moves left. */
#include <stdio.h>
#include <stdlib.h>

#define LIMIT 8
#define SLOTS 65521

static const int step_x[4] = {1, -1, 0, 0};
static const int step_y[4] = {0, 0, 1, -1};
int x[4], y[4], goal_x[4], goal_y[4];
char taken[12][12], wanted[12][12];
int keys[SLOTS], spare[SLOTS], rounds[SLOTS], now;

void order(int *v) {
  for (int i = 1; i < 4; i++)
    for (int j = i; j > 0 && v[j - 1] > v[j]; j--) {
      int t = v[j];
      v[j] = v[j - 1];
      v[j - 1] = t;
    }
}

/* A move changes one coordinate, by at most two. */
int axis(const int *from, const int *to) {
  int v[4], sum = 0;
  for (int i = 0; i < 4; i++) v[i] = from[i];
  order(v);
  for (int i = 0; i < 4; i++) sum += abs(v[i] - to[i]);
  return (sum + 1) / 2;
}

int was_tried(int left) {
  int cell[4], key = 0;
  for (int i = 0; i < 4; i++) cell[i] = x[i] * 9 + y[i];
  order(cell);
  for (int i = 0; i < 4; i++) key = key * 81 + cell[i];
  int slot = key % SLOTS;
  if (rounds[slot] == now && keys[slot] == key && spare[slot] >= left) return 1;
  rounds[slot] = now;
  keys[slot] = key;
  spare[slot] = left;
  return 0;
}

int search(int left) {
  int away = 0;
  for (int i = 0; i < 4; i++)
    if (!wanted[x[i]][y[i]]) away++;
  if (away == 0) return 1;
  if (away > left || axis(x, goal_x) + axis(y, goal_y) > left || was_tried(left)) return 0;
  for (int i = 0; i < 4; i++) {
    int ox = x[i], oy = y[i];
    for (int d = 0; d < 4; d++) {
      int nx = ox + step_x[d], ny = oy + step_y[d];
      if (taken[nx][ny]) {
        nx += step_x[d];
        ny += step_y[d];
      }
      if (nx < 1 || nx > 8 || ny < 1 || ny > 8 || taken[nx][ny]) continue;
      taken[ox][oy] = 0;
      taken[nx][ny] = 1;
      x[i] = nx;
      y[i] = ny;
      int found = search(left - 1);
      x[i] = ox;
      y[i] = oy;
      taken[nx][ny] = 0;
      taken[ox][oy] = 1;
      if (found) return 1;
    }
  }
  return 0;
}

int main(void) {
  while (scanf("%d %d", &x[0], &y[0]) == 2) {
    for (int i = 1; i < 4; i++) scanf("%d %d", &x[i], &y[i]);
    for (int i = 0; i < 4; i++) scanf("%d %d", &goal_x[i], &goal_y[i]);
    for (int r = 1; r <= 8; r++)
      for (int c = 1; c <= 8; c++) taken[r][c] = wanted[r][c] = 0;
    for (int i = 0; i < 4; i++) {
      taken[x[i]][y[i]] = 1;
      wanted[goal_x[i]][goal_y[i]] = 1;
    }
    order(goal_x);
    order(goal_y);
    now++;
    puts(search(LIMIT) ? "YES" : "NO");
  }
  return 0;
}
