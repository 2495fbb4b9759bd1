// Each vehicle is a mask of cells. A board is known by what lies across and what lies down.
#include <array>
#include <cstdint>
#include <cstdio>
#include <set>
#include <utility>
#include <vector>

using Mask = std::uint64_t;
using Board = std::array<Mask, 10>;

// Rows are seven bits apart, and a wall runs round the board.
constexpr int STRIDE = 7;
constexpr int LIMIT = 10;
constexpr Mask bit(int row, int column) { return Mask{1} << ((row + 1) * STRIDE + column); }

template <class Visit>
void for_each_cell(Visit visit) {
  for (int cell = 0; cell < 36; cell++) visit(bit(cell / 6, cell % 6));
}

bool is_across(Mask vehicle) { return (vehicle & vehicle >> 1) != 0; }

std::pair<Mask, Mask> key_of(const Board& board) {
  Mask across = 0, down = 0;
  for (Mask vehicle : board) (is_across(vehicle) ? across : down) |= vehicle;
  return {across, down};
}

int main() {
  Board start{};
  Mask floor = 0;
  for_each_cell([&](Mask cell) {
    int id = 0;
    std::scanf("%d", &id);
    floor |= cell;
    if (id > 0) start[id - 1] |= cell;
  });
  std::set<std::pair<Mask, Mask>> seen{key_of(start)};
  std::vector<Board> layer{start};
  for (int steps = 2; steps <= LIMIT; steps++) {
    for (const Board& board : layer)
      if (board[0] & bit(2, 5)) return std::printf("%d\n", steps), 0;
    if (steps == LIMIT) break;
    std::vector<Board> next;
    for (const Board& board : layer) {
      const auto [across, down] = key_of(board);
      for (size_t index = 0; index < board.size(); index++) {
        const Mask vehicle = board[index];
        if (!vehicle) continue;
        const Mask open = (floor & ~(across | down)) | vehicle;
        const int shift = is_across(vehicle) ? 1 : STRIDE;
        for (Mask moved : {vehicle << shift, vehicle >> shift}) {
          if ((moved & open) != moved) continue;
          Board after = board;
          after[index] = moved;
          if (seen.insert(key_of(after)).second) next.push_back(after);
        }
      }
    }
    layer.swap(next);
  }
  std::puts("-1");
}
