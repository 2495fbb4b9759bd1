/* Solitaire with two pieces on three by three, and a limit of 2. The library has these names too. */
#include <stdio.h>
int open[4096];
int read(int *board) {
  *board = 0;
  for (int i = 0, r, c; i < 2; i++) {
    if (scanf("%d %d", &r, &c) != 2) return 0;
    *board |= 1 << ((r - 1) * 3 + c - 1);
  }
  return 1;
}
int has(int board, int r, int c) { return r >= 0 && r < 3 && c >= 0 && c < 3 && board >> (r * 3 + c) & 1; }
void search(int board, int left) {
  if (open[board] > left) return;
  open[board] = left + 1;
  for (int at = 0; left > 0 && at < 36; at++) {
    int r = at / 12, c = at / 4 % 3, down = (at % 4 == 0) - (at % 4 == 1), right = (at % 4 == 2) - (at % 4 == 3);
    int step = has(board, r + down, c + right) ? 2 : 1, to_r = r + step * down, to_c = c + step * right;
    if (has(board, r, c) && has(511, to_r, to_c))
      search(board ^ 1 << (r * 3 + c) ^ 1 << (to_r * 3 + to_c), left - 1);
  }
}
int main(void) {
  for (int start, goal; read(&start) && read(&goal);) {
    for (int i = 0; i < 512; i++) open[i] = 0;
    search(start, 2);
    puts(open[goal] ? "YES" : "NO");
  }
  return 0;
}
