// Rows and columns are bit masks with the rim set, so a slide is one count of zeros.
#include <bitset>
#include <cstdio>
#include <vector>

struct Spot {
  int at[2];
  int index() const { return (at[0] - 1) * 12 + at[1] - 1; }
};
struct Pair { Spot skater[2]; };

// lines[axis][other coordinate] has a bit for each obstacle along that axis.
unsigned lines[2][14];

Spot slid(Spot mover, Spot other, int axis, bool forwards) {
  const int line = mover.at[1 - axis], here = mover.at[axis];
  unsigned blocked = lines[axis][line];
  if (other.at[1 - axis] == line) blocked |= 1u << other.at[axis];
  if (forwards)
    mover.at[axis] += __builtin_ctz(blocked >> (here + 1));
  else
    mover.at[axis] = 32 - __builtin_clz(blocked & ((1u << here) - 1));
  return mover;
}

int main() {
  int size[2];
  std::scanf("%d %d", size, size + 1);
  for (int axis = 0; axis < 2; axis++)
    for (unsigned& line : lines[axis]) line = 1u | 2u << size[axis];
  Pair start{};
  int flag = 0;
  for (int row = 1; row <= size[0]; row++) {
    char text[16];
    std::scanf("%s", text + 1);
    for (int column = 1; column <= size[1]; column++) {
      const Spot spot{{row, column}};
      if (text[column] == '#') {
        lines[0][column] |= 1u << row;
        lines[1][row] |= 1u << column;
      } else if (text[column] == 'F') {
        flag = spot.index();
      } else if (text[column] != '.') {
        start.skater[text[column] - 'A'] = spot;
      }
    }
  }
  std::bitset<144 * 144> seen;
  std::vector<Pair> layer{start}, next;
  for (int moves = 0; !layer.empty(); moves++) {
    for (const Pair& pair : layer) {
      if (pair.skater[0].index() == flag) return std::printf("%d\n", moves), 0;
      const int key = pair.skater[0].index() * 144 + pair.skater[1].index();
      if (seen[key]) continue;
      seen[key] = true;
      for (int move = 0; move < 8; move++) {
        const int who = move & 1;
        Pair after = pair;
        after.skater[who] = slid(pair.skater[who], pair.skater[who ^ 1], move >> 1 & 1, move >= 4);
        next.push_back(after);
      }
    }
    layer.swap(next);
    next.clear();
  }
  std::puts("-1");
}
