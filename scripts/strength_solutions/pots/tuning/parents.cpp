// Breadth-first search in an array, with each node's parent and the six moves spelled out.
#include <cstdio>

struct Node { int a, b, parent, op, steps; } q[10300];
bool seen[101][101];
const char* NAMES[] = {"FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"};
int head, tail;

void push(int a, int b, int op) {
  if (seen[a][b]) return;
  seen[a][b] = true;
  q[tail++] = {a, b, head, op, q[head].steps + 1};
}

void print(int at) {
  if (at == 0) return;
  print(q[at].parent);
  puts(NAMES[q[at].op]);
}

int main() {
  int A, B, C;
  scanf("%d %d %d", &A, &B, &C);
  seen[0][0] = true;
  for (tail = 1; head < tail; head++) {
    int a = q[head].a, b = q[head].b;
    if (a == C || b == C) {
      printf("%d\n", q[head].steps);
      print(head);
      return 0;
    }
    if (a < A) push(A, b, 0);
    if (b < B) push(a, B, 1);
    if (a > 0) push(0, b, 2);
    if (b > 0) push(a, 0, 3);
    if (a + b > B) push(a + b - B, B, 4);
    else push(0, a + b, 4);
    if (a + b > A) push(A, a + b - A, 5);
    else push(a + b, 0, 5);
  }
  puts("impossible");
}
