// A board of 5 by 5 holds twelve white knights (0), twelve black ones (1) and a gap (*). A move
// takes a knight to the gap. This is the puzzle of SCOI 2005, known as Luogu P2324.
#include <hardcase.h>

constexpr int SIDE = 5, SQUARES = SIDE * SIDE;

// One bit for each black knight, and above them the number of the gap's square.
struct State {
  uint32_t bits;
  constexpr int gap() const { return bits >> SQUARES; }
  constexpr uint32_t is_black(int square) const { return bits >> square & 1; }
};

constexpr State state_of(const char* board) {
  uint32_t bits = 0;
  for (int square = 0; square < SQUARES; square++) {
    if (board[square] == '1') bits |= 1u << square;
    if (board[square] == '*') bits |= uint32_t(square) << SQUARES;
  }
  return {bits};
}
constexpr State GOAL = state_of("11111" "01111" "00*11" "00001" "00000");

// A case fixes nothing but its start, so the puzzle has no fields.
struct Puzzle {
  State read(hc::Reader& in) {
    std::string board(SQUARES, ' ');
    for (char& symbol : board) symbol = in.symbol("01*");
    const auto count = [&](char symbol) { return std::count(board.begin(), board.end(), symbol); };
    in.require(count('*') == 1 && count('1') == 12, "one gap and twelve knights of each colour");
    return state_of(board.data());
  }

  void write(std::ostream& out, const State& start) const {
    std::string text;
    for (int square = 0; square < SQUARES; square++) {
      text += square == start.gap() ? '*' : char('0' + start.is_black(square));
      if (square % SIDE == SIDE - 1) text += '\n';
    }
    out << text;
  }

  State build(hc::Choices& pick) {
    std::string board = "*" + std::string(12, '0') + std::string(12, '1');
    pick.shuffle(board.begin(), board.end());
    return state_of(board.data());
  }

  // A move is named after the row and the column that the knight leaves.
  void moves(const State& now, hc::Moves<State>& out) const {
    const int gap = now.gap();
    for (int down : {-2, -1, 1, 2})
      for (int side : {-1, 1}) {
        const int row = gap / SIDE + down, column = gap % SIDE + side * (3 - std::abs(down));
        if (row < 0 || row >= SIDE || column < 0 || column >= SIDE) continue;
        const int from = row * SIDE + column;
        const uint32_t knight = now.is_black(from) << from | now.is_black(from) << gap;
        out.add({now.bits ^ knight ^ uint32_t(gap ^ from) << SQUARES}, "{},{}", row + 1, column + 1);
      }
  }

  bool solved(const State& now) const { return now.bits == GOAL.bits; }

  // These two promises let a search start from both ends.
  static constexpr bool reversible = true;
  State goal() const { return GOAL; }
};
