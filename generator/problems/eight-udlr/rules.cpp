// The 8-puzzle as POJ 1077 asks it. A case is the nine squares on one line, with x for the gap. The
// answer spells the way that the gap goes: u, d, l or r for each move.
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

  State build(hc::Choices& pick) {
    State start = GOAL;
    pick.shuffle(start.tiles.begin(), start.tiles.end());
    return start;
  }

  void moves(const State& now, hc::Moves<State>& out) const {
    const int gap = std::find(now.tiles.begin(), now.tiles.end(), 'x') - now.tiles.begin();
    const auto slide = [&](int to, const char* name) {
      State next = now;
      std::swap(next.tiles[gap], next.tiles[to]);
      out.add(next, name);
    };
    if (gap >= 3) slide(gap - 3, "u");
    if (gap < 6) slide(gap + 3, "d");
    if (gap % 3 > 0) slide(gap - 1, "l");
    if (gap % 3 < 2) slide(gap + 1, "r");
  }

  bool solved(const State& now) const { return now.tiles == GOAL.tiles; }

  static constexpr bool reversible = true;
  State goal() const { return GOAL; }
};
