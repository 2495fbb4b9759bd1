// A* with classes and tables that are made at compile time. The bound matches pieces to goals.
#include <algorithm>
#include <array>
#include <iostream>
#include <set>
#include <vector>

constexpr int SIDE = 8, CELLS = SIDE * SIDE, LIMIT = 8, OFF = -1;
using Position = std::array<int, 4>;

constexpr int neighbour(int cell, int way) {
  const int row = cell / SIDE, column = cell % SIDE;
  if (way == 0) return row > 0 ? cell - SIDE : OFF;
  if (way == 1) return row + 1 < SIDE ? cell + SIDE : OFF;
  if (way == 2) return column > 0 ? cell - 1 : OFF;
  return column + 1 < SIDE ? cell + 1 : OFF;
}

constexpr int gap(int one, int other) { return one < other ? other - one : one - other; }

constexpr std::array<std::array<int, 4>, CELLS> all_neighbours() {
  std::array<std::array<int, 4>, CELLS> table{};
  for (int cell = 0; cell < CELLS; cell++)
    for (int way = 0; way < 4; way++) table[cell][way] = neighbour(cell, way);
  return table;
}
constexpr auto NEXT = all_neighbours();

class Search {
 public:
  explicit Search(const Position& goal) {
    for (int cell = 0; cell < CELLS; cell++)
      for (int piece = 0; piece < 4; piece++) {
        const int down = gap(cell / SIDE, goal[piece] / SIDE);
        const int across = gap(cell % SIDE, goal[piece] % SIDE);
        jumps[cell][piece] = (down + 1) / 2 + (across + 1) / 2;
      }
  }

  bool reaches(const Position& start) {
    offer(start, 0);
    for (int total = 0; total <= LIMIT; total++)
      while (!open[total].empty()) {
        const auto [position, moves] = open[total].back();
        open[total].pop_back();
        if (moves == total) return true;
        if (closed.insert(position).second) expand(position, moves);
      }
    return false;
  }

 private:
  int pair_cost(int a, int b, int i, int j) const {
    return std::min(jumps[a][i] + jumps[b][j], jumps[a][j] + jumps[b][i]);
  }

  int bound(const Position& at) const {
    static constexpr int SPLITS[3][4] = {{0, 1, 2, 3}, {0, 2, 1, 3}, {0, 3, 1, 2}};
    int least = LIMIT + 1;
    for (const auto& [i, j, k, l] : SPLITS) {
      least = std::min(least, pair_cost(at[0], at[1], i, j) + pair_cost(at[2], at[3], k, l));
      least = std::min(least, pair_cost(at[0], at[1], k, l) + pair_cost(at[2], at[3], i, j));
    }
    return least;
  }

  void offer(Position position, int moves) {
    const int total = moves + bound(position);
    if (total > LIMIT) return;
    std::sort(position.begin(), position.end());
    open[total].emplace_back(position, moves);
  }

  void expand(const Position& position, int moves) {
    std::array<bool, CELLS> is_taken{};
    for (int cell : position) is_taken[cell] = true;
    for (int piece = 0; piece < 4; piece++)
      for (int way = 0; way < 4; way++) {
        int cell = NEXT[position[piece]][way];
        if (cell != OFF && is_taken[cell]) cell = NEXT[cell][way];
        if (cell == OFF || is_taken[cell]) continue;
        Position next = position;
        next[piece] = cell;
        offer(next, moves + 1);
      }
  }

  int jumps[CELLS][4];
  std::vector<std::pair<Position, int>> open[LIMIT + 1];
  std::set<Position> closed;
};

std::istream& operator>>(std::istream& in, Position& position) {
  for (int& cell : position) {
    int row = 0, column = 0;
    in >> row >> column;
    cell = (row - 1) * SIDE + (column - 1);
  }
  return in;
}

int main() {
  for (Position start, goal; std::cin >> start >> goal;)
    std::cout << (Search(goal).reaches(start) ? "YES" : "NO") << '\n';
}
