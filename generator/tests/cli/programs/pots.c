// Solves the pots, up to a line of zeros.
#include <stdio.h>

static const char* NAMES[] = {"FILL(2)", "FILL(1)", "DROP(2)", "DROP(1)", "POUR(2,1)", "POUR(1,2)"};
static struct { int x, y, moves, before, move; } queue[101 * 101];

static int least(int a, int b) { return a < b ? a : b; }

static void print(int at) {
  if (at > 0) print(queue[at].before), puts(NAMES[queue[at].move]);
}

static void solve(int a, int b, int wanted) {
  char seen[101][101] = {{1}};
  for (int at = 0, end = 1; at < end; at++) {
    int x = queue[at].x, y = queue[at].y, right = least(x, b - y), left = least(y, a - x);
    if (x == wanted || y == wanted) {
      printf("%d\n", queue[at].moves);
      print(at);
      return;
    }
    int xs[] = {x, a, x, 0, x + left, x - right}, ys[] = {b, y, 0, y, y - left, y + right};
    for (int move = 0; move < 6; move++) {
      if (seen[xs[move]][ys[move]]) continue;
      seen[xs[move]][ys[move]] = 1;
      queue[end].x = xs[move], queue[end].y = ys[move], queue[end].moves = queue[at].moves + 1;
      queue[end].before = at, queue[end++].move = move;
    }
  }
  puts("impossible");
}

int main(void) {
  for (int a, b, wanted; scanf("%d%d%d", &a, &b, &wanted) == 3 && a > 0;) solve(a, b, wanted);
}
