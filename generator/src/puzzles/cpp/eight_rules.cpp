// The 8-puzzle. A case is the nine squares on one line, with x for the gap. A move slides a tile
// into the gap, and is named after that tile.
#include <hardcase.h>

struct State {
  std::array<char, 9> tiles;
};

constexpr State GOAL{{'1', '2', '3', '4', '5', '6', '7', '8', 'x'}};

struct Puzzle {
  State read(hc::Reader& in) {
    State start;
    for (char& tile : start.tiles) tile = in.symbol("12345678x");
    in.require(std::is_permutation(start.tiles.begin(), start.tiles.end(), GOAL.tiles.begin()),
               "each tile comes once");
    return start;
  }
  void write(std::ostream& out, const State& start) const {
    for (int square = 0; square < 9; square++) out << start.tiles[square] << " \n"[square == 8];
  }
  void moves(const State& now, hc::Moves<State>& out) const {
    const int gap = std::find(now.tiles.begin(), now.tiles.end(), 'x') - now.tiles.begin();
    for (int from = 0; from < 9; from++) {
      if (std::abs(from / 3 - gap / 3) + std::abs(from % 3 - gap % 3) != 1) continue;
      State next = now;
      std::swap(next.tiles[gap], next.tiles[from]);
      out.add(next, "{}", now.tiles[from]);
    }
  }
  bool solved(const State& now) const { return now.tiles == GOAL.tiles; }

  static constexpr bool reversible = true;
  State goal() const { return GOAL; }
};
