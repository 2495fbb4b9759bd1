/* No search: a shortest solution always pours the same way, so both ways are played out. */
#include <stdio.h>

int size[3], wanted;

int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }

int play(int from, int to, int prints) {
  int source = 0, sink = 0, steps = 0;
  while (source != wanted && sink != wanted) {
    if (source == 0) {
      source = size[from];
      if (prints) printf("FILL(%d)\n", from);
    } else if (sink == size[to]) {
      sink = 0;
      if (prints) printf("DROP(%d)\n", to);
    } else {
      int flow = size[to] - sink;
      if (flow > source) flow = source;
      source -= flow;
      sink += flow;
      if (prints) printf("POUR(%d,%d)\n", from, to);
    }
    steps++;
  }
  return steps;
}

int main(void) {
  scanf("%d %d %d", &size[1], &size[2], &wanted);
  if (wanted % gcd(size[1], size[2]) != 0) {
    puts("impossible");
    return 0;
  }
  int forth = play(1, 2, 0), back = play(2, 1, 0);
  int from = forth <= back ? 1 : 2;
  printf("%d\n", from == 1 ? forth : back);
  play(from, 3 - from, 1);
  return 0;
}
