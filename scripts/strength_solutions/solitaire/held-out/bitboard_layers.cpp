// A position is a bitboard. Sorted layers grow from both ends, four moves each.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <vector>

using Board = std::uint64_t;
constexpr Board LEFT_EDGE = 0x0101010101010101ULL;
constexpr Board RIGHT_EDGE = 0x8080808080808080ULL;
constexpr int HALF = 4;

Board shifted(Board piece, int way) {
  switch (way) {
    case 0: return piece >> 8;
    case 1: return piece << 8;
    case 2: return (piece & ~LEFT_EDGE) >> 1;
    default: return (piece & ~RIGHT_EDGE) << 1;
  }
}

std::vector<Board> ball(Board centre, int radius) {
  std::vector<Board> all{centre};
  for (int depth = 0; depth < radius; depth++) {
    std::sort(all.begin(), all.end());
    all.erase(std::unique(all.begin(), all.end()), all.end());
    const size_t known = all.size();
    for (size_t at = 0; at < known; at++) {
      const Board board = all[at];
      for (Board rest = board; rest != 0; rest &= rest - 1) {
        const Board piece = rest & -rest;
        for (int way = 0; way < 4; way++) {
          Board target = shifted(piece, way);
          if (target & board) target = shifted(target, way);
          if (target != 0 && !(target & board)) all.push_back((board ^ piece) | target);
        }
      }
    }
  }
  return all;
}

bool meet(const std::vector<Board>& one, const std::vector<Board>& other) {
  std::vector<Board> slots(1 << 14);
  auto slot_of = [&](Board board) {
    size_t slot = board * 0x9E3779B97F4A7C15ULL >> 50;
    while (slots[slot] && slots[slot] != board) slot = (slot + 1) % slots.size();
    return slot;
  };
  for (Board board : one) slots[slot_of(board)] = board;
  for (Board board : other)
    if (slots[slot_of(board)]) return true;
  return false;
}

bool read_board(Board& board) {
  board = 0;
  for (int piece = 0; piece < 4; piece++) {
    int row, column;
    if (std::scanf("%d %d", &row, &column) != 2) return false;
    board |= Board{1} << ((row - 1) * 8 + column - 1);
  }
  return true;
}

int main() {
  for (Board start, goal; read_board(start) && read_board(goal);)
    std::puts(meet(ball(start, HALF), ball(goal, HALF)) ? "YES" : "NO");
}
