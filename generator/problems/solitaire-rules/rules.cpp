// Solitaire. Like pieces stand on a square board. A move takes one to the next square up, down,
// left or right, or over one piece to the square behind it. A case is a start and a goal.
#include <hardcase.h>

constexpr int SIZE = 8;
constexpr int PIECES = 4;

// The pieces are alike, so their squares are kept sorted.
struct State {
  std::array<uint8_t, PIECES> squares;
  bool holds(int square) const { return std::count(squares.begin(), squares.end(), square) > 0; }
};

// A test lists the pieces in any order. This is the place of each among the sorted squares.
using Order = std::array<uint8_t, PIECES>;

template <class Number>
State position(Number number, Order& order) {
  State listed;
  for (uint8_t& square : listed.squares) {
    const int row = number("row") - 1;
    square = uint8_t(row * SIZE + number("column") - 1);
  }
  State sorted = listed;
  const auto first = sorted.squares.begin(), last = sorted.squares.end();
  std::sort(first, last);
  for (int at = 0; at < PIECES; at++) order[at] = uint8_t(std::find(first, last, listed.squares[at]) - first);
  return sorted;
}

struct Puzzle {
  State target;
  Order start_order, target_order;

  State read(hc::Reader& in) {
    const auto number = [&](const char* name) { return in.integer(name, 1, SIZE); };
    const State start = position(number, start_order);
    target = position(number, target_order);
    for (const auto& squares : {start.squares, target.squares})
      in.require(std::adjacent_find(squares.begin(), squares.end()) == squares.end(), "no two pieces share a square");
    return start;
  }
  void write(std::ostream& out, const State& start) const {
    for (int at = 0; at < 2 * PIECES; at++) {
      const int square = at < PIECES ? start.squares[start_order[at]] : target.squares[target_order[at - PIECES]];
      out << square / SIZE + 1 << ' ' << square % SIZE + 1 << ((at + 1) % PIECES == 0 ? '\n' : ' ');
    }
  }
  State build(hc::Choices& pick) {
    const auto number = [&](const char* name) { return pick.between(name, 1, SIZE); };
    const State start = position(number, start_order);
    target = position(number, target_order);
    return start;
  }
  void moves(const State& now, hc::Moves<State>& out) const {
    constexpr int DOWN[] = {-1, 0, 0, 1}, RIGHT[] = {0, -1, 1, 0};
    for (int piece = 0; piece < PIECES; piece++)
      for (int way = 0; way < 4; way++)
        for (int far = 1; far <= 2; far++) {
          const int row = now.squares[piece] / SIZE, column = now.squares[piece] % SIZE;
          const int to_row = row + far * DOWN[way], to_column = column + far * RIGHT[way];
          if (to_row < 0 || to_row >= SIZE || to_column < 0 || to_column >= SIZE) break;
          if (now.holds(to_row * SIZE + to_column)) continue;
          State next = now;
          next.squares[piece] = uint8_t(to_row * SIZE + to_column);
          std::sort(next.squares.begin(), next.squares.end());
          out.add(next, "({},{})->({},{})", row + 1, column + 1, to_row + 1, to_column + 1);
          break;
        }
  }
  bool solved(const State& now) const { return now.squares == target.squares; }

  static constexpr bool reversible = true;
  State goal() const { return target; }
};
