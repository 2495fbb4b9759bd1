/* Where a lone skater stops is tabulated. The other skater can only cut a slide short. */
#include <stdio.h>

#define WIDTH 16

char ice[256];
int stop[256][4];
unsigned char seen[65536];
unsigned short queue[65536];
const int delta[4] = {-WIDTH, WIDTH, -1, 1};

int slid(int from, int other, int way) {
  int to = stop[from][way];
  int in_line = way < 2 ? from % WIDTH == other % WIDTH : from / WIDTH == other / WIDTH;
  if (!in_line) return to;
  if (delta[way] > 0 && from < other && other <= to) return other - delta[way];
  if (delta[way] < 0 && to <= other && other < from) return other - delta[way];
  return to;
}

int main(void) {
  int rows, columns, a = 0, b = 0, flag = 0;
  scanf("%d%d", &rows, &columns);
  for (int r = 1; r <= rows; r++)
    for (int c = 1; c <= columns; c++) {
      char symbol;
      int cell = r * WIDTH + c;
      scanf(" %c", &symbol);
      ice[cell] = symbol != '#';
      switch (symbol) {
        case 'A': a = cell; break;
        case 'B': b = cell; break;
        case 'F': flag = cell; break;
      }
    }
  for (int cell = WIDTH; cell < 14 * WIDTH; cell++)
    for (int way = 0; way < 4; way++) {
      int to = cell;
      while (ice[to + delta[way]]) to += delta[way];
      stop[cell][way] = to;
    }
  int front = 0, back = 0;
  queue[back++] = a << 8 | b;
  seen[a << 8 | b] = 1;
  for (int moves = 1; front < back; moves++)
    for (int end = back; front < end; front++) {
      a = queue[front] >> 8;
      b = queue[front] & 255;
      for (int way = 0; way < 4; way++) {
        int next[2] = {slid(a, b, way) << 8 | b, a << 8 | slid(b, a, way)};
        if (next[0] >> 8 == flag) {
          printf("%d\n", moves);
          return 0;
        }
        for (int who = 0; who < 2; who++)
          if (!seen[next[who]]) {
            seen[next[who]] = 1;
            queue[back++] = next[who];
          }
      }
    }
  puts("-1");
  return 0;
}
