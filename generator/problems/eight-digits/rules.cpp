// The 8-puzzle as Luogu P1379 asks it. A case is nine digits in one word, with 0 for the gap, and
// the goal has the tiles in a ring around the gap.
#include <hardcase.h>

struct State {
  std::array<char, 9> tiles;
};

constexpr State GOAL{{'1', '2', '3', '8', '0', '4', '7', '6', '5'}};

int square_of(char tile, const State& state) {
  return std::find(state.tiles.begin(), state.tiles.end(), tile) - state.tiles.begin();
}

int steps_between(int from, int to) {
  return std::abs(from / 3 - to / 3) + std::abs(from % 3 - to % 3);
}

struct Puzzle {
  State read(hc::Reader& in) {
    const std::string digits = in.word("digits", "012345678", 9, 9);
    in.require(std::is_permutation(digits.begin(), digits.end(), GOAL.tiles.begin()),
               "each digit comes once");
    State start;
    std::copy(digits.begin(), digits.end(), start.tiles.begin());
    return start;
  }

  void write(std::ostream& out, const State& start) const {
    out << std::string(start.tiles.begin(), start.tiles.end()) << '\n';
  }

  State build(hc::Choices& pick) {
    State start = GOAL;
    pick.shuffle(start.tiles.begin(), start.tiles.end());
    return start;
  }

  // A move is named after the tile that slides.
  void moves(const State& now, hc::Moves<State>& out) const {
    const int gap = square_of('0', now);
    for (int from = 0; from < 9; from++) {
      if (steps_between(from, gap) != 1) continue;
      State next = now;
      std::swap(next.tiles[gap], next.tiles[from]);
      out.add(next, "{}", now.tiles[from]);
    }
  }

  bool solved(const State& now) const { return now.tiles == GOAL.tiles; }

  static constexpr bool reversible = true;
  State goal() const { return GOAL; }

  // A move takes one tile one step, so the tiles' steps to their squares add up.
  int bound(const State& now) const {
    int steps = 0;
    for (int square = 0; square < 9; square++)
      if (now.tiles[square] != '0') steps += steps_between(square, square_of(now.tiles[square], GOAL));
    return steps;
  }
};
