/* A board is three bits for each vehicle, in a hash table with chains. The red car drives out. */
#include <stdio.h>
#include <string.h>

#define BUCKETS 8191
#define ROOM 400000

int count, length[11], lane[11], upright[11];
int states[ROOM], depth[ROOM], chain[ROOM], head[BUCKETS], tail = 1;
char grid[8][8];

void push(int state, int steps) {
  int bucket = state % BUCKETS;
  for (int at = head[bucket]; at; at = chain[at])
    if (states[at] == state) return;
  states[tail] = state;
  depth[tail] = steps;
  chain[tail] = head[bucket];
  head[bucket] = tail++;
}

char *cell(int vehicle, int along) {
  return upright[vehicle] ? &grid[along][lane[vehicle]] : &grid[lane[vehicle]][along];
}

int main(void) {
  int board[6][6], start = 0;
  for (int r = 0; r < 6; r++)
    for (int c = 0; c < 6; c++) scanf("%d", &board[r][c]);
  for (int r = 0; r < 6; r++)
    for (int c = 0; c < 6; c++) {
      int v = board[r][c] - 1;
      if (v < 0) continue;
      if (v >= count) count = v + 1;
      if (length[v]++ > 0) continue;
      upright[v] = r < 5 && board[r + 1][c] == board[r][c];
      lane[v] = upright[v] ? c : r;
      start |= (upright[v] ? r : c) << 3 * v;
    }
  push(start, 0);
  for (int at = 1; at < tail && depth[at] <= 10; at++) {
    int state = states[at];
    if ((state & 7) == 6) {
      printf("%d\n", depth[at]);
      return 0;
    }
    /* The red car cannot get out in time. */
    if (depth[at] + 6 - (state & 7) > 10) continue;
    memset(grid, 0, sizeof grid);
    for (int v = 0; v < count; v++)
      for (int k = 0; k < length[v]; k++) *cell(v, (state >> 3 * v & 7) + k) = 1;
    for (int v = 0; v < count; v++) {
      int first = state >> 3 * v & 7, unit = 1 << 3 * v, past = first + length[v];
      if (length[v] == 0) continue;
      if (first > 0 && !*cell(v, first - 1)) push(state - unit, depth[at] + 1);
      if ((past < 6 || v == 0) && !*cell(v, past)) push(state + unit, depth[at] + 1);
    }
  }
  puts("-1");
  return 0;
}
