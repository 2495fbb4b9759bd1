// Walk from S to the bottom right corner of a swamp. A step into mud (~) costs 3, and rocks (#) block.
#include <hardcase.h>

struct State { int8_t row, column; };

struct Puzzle {
  int rows, columns;
  char ground[4][4];

  State read(hc::Reader& in) {
    rows = in.integer("rows", 2, 4);
    columns = in.integer("columns", 2, 4);
    State start{};
    int starts = 0;
    for (int8_t row = 0; row < rows; row++)
      for (int8_t column = 0; column < columns; column++) {
        char symbol = in.symbol(".~#S");
        if (symbol == 'S') start = {row, column}, starts++;
        ground[row][column] = symbol == 'S' ? '.' : symbol;
      }
    in.require(starts == 1, "one S");
    return start;
  }
  void write(std::ostream& out, const State& start) const {
    out << rows << ' ' << columns << '\n';
    for (int row = 0; row < rows; row++, out << '\n')
      for (int column = 0; column < columns; column++)
        out << (row == start.row && column == start.column ? 'S' : ground[row][column]);
  }
  State build(hc::Choices& pick) {
    rows = pick.between("rows", 2, 4);
    columns = pick.between("columns", 2, 4);
    for (int row = 0; row < rows; row++)
      for (int column = 0; column < columns; column++) ground[row][column] = ".~#"[pick.between(0, 2)];
    return {int8_t(pick.between(0, rows - 1)), int8_t(pick.between(0, columns - 1))};
  }
  void moves(const State& now, hc::Moves<State>& out) const {
    static constexpr struct { const char* name; int down, right; } WAYS[] = {{"^", -1, 0}, {"v", 1, 0}, {"<", 0, -1}, {">", 0, 1}};
    for (auto [name, down, right] : WAYS) {
      int row = now.row + down, column = now.column + right;
      if (row < 0 || row >= rows || column < 0 || column >= columns || ground[row][column] == '#') continue;
      out.add({int8_t(row), int8_t(column)}, name).cost(ground[row][column] == '~' ? 3 : 1);
    }
  }
  bool solved(const State& now) const { return now.row == rows - 1 && now.column == columns - 1; }
};
