#include <stdio.h>
#include <stdlib.h>
#define SIDE 8

static const int steps[] = {3, -2};
struct { unsigned low : 3; } bits = {5};

int main(void) {
  static const int weights[2] = {5, 7};
  char *block = malloc(16), *end = block + 4;
  int x = 0, y = 0;
  scanf("%d %d", &x, &y);
  if (x < SIDE && bits.low > 2) y += steps[0] * weights[1] + steps[1];
  printf("%d %d\n", y, (int)(end - block));
  return 0;
}
