// A worker (W) must push a crate (C) onto a target (T), among walls (#). Make this your own puzzle,
// and then run `hardcase check` on this folder.
#include <hardcase.h>

constexpr int LARGEST = 8;

struct Cell {
  int8_t row, column;
  bool operator==(Cell other) const { return row == other.row && column == other.column; }
};

// What moves change. States are compared as bytes, so keep like pieces sorted, and leave no padding.
struct State {
  Cell worker, crate;
};

struct Puzzle {
  // What a case fixes. It is all zero before `read` and `build`.
  int rows, columns;
  bool is_wall[LARGEST][LARGEST];
  Cell target;

  // Reads one case and returns its start. This is the validator too, so state every constraint.
  // A subtask may bound each name that stands here.
  State read(hc::Reader& in) {
    rows = in.integer("rows", 2, LARGEST);
    columns = in.integer("columns", 2, LARGEST);
    std::string map(rows * columns, ' ');
    for (char& symbol : map) symbol = in.symbol(".#WCT");
    const auto count = [&](char symbol) { return std::count(map.begin(), map.end(), symbol); };
    in.require(count('W') == 1 && count('C') == 1 && count('T') == 1, "one W, one C and one T");
    in.note("walls", count('#'));
    for (int at = 0; at < rows * columns; at++) is_wall[at / columns][at % columns] = map[at] == '#';
    const auto find = [&](char symbol) { return Cell{int8_t(map.find(symbol) / columns), int8_t(map.find(symbol) % columns)}; };
    target = find('T');
    return {find('W'), find('C')};
  }

  // Writes the same case, exactly as a test holds it.
  void write(std::ostream& out, const State& start) const {
    out << rows << ' ' << columns << '\n';
    for (Cell at{0, 0}; at.row < rows; at.row++) {
      for (at.column = 0; at.column < columns; at.column++)
        out << (at == start.worker ? 'W' : at == start.crate ? 'C' : at == target ? 'T' : is_floor(at) ? '.' : '#');
      out << '\n';
    }
  }

  // Makes some case from the choices that hardcase supplies, which is how it draws random cases and
  // finds the hardest. It may be careless: a case that `read` refuses is dropped.
  State build(hc::Choices& pick) {
    rows = pick.between("rows", 2, LARGEST);
    columns = pick.between("columns", 2, LARGEST);
    Cell marks[3];
    for (Cell& mark : marks) mark = {int8_t(pick.between(0, rows - 1)), int8_t(pick.between(0, columns - 1))};
    for (int at = 0; at < rows * columns; at++) is_wall[at / columns][at % columns] = pick.chance(1, 6);
    target = marks[2];
    return {marks[0], marks[1]};
  }

  // Adds each move with its name. `out.add(...).cost(n)` gives one a cost other than 1.
  void moves(const State& now, hc::Moves<State>& out) const {
    static constexpr struct { const char* name; int down, right; } WAYS[] = {{"U", -1, 0}, {"D", 1, 0}, {"L", 0, -1}, {"R", 0, 1}};
    for (const auto& way : WAYS) {
      const auto ahead = [&](Cell at) { return Cell{int8_t(at.row + way.down), int8_t(at.column + way.right)}; };
      State next{ahead(now.worker), now.crate};
      if (next.worker == now.crate) next.crate = ahead(now.crate);
      if (is_floor(next.worker) && is_floor(next.crate)) out.add(next, way.name);
    }
  }

  bool solved(const State& now) const { return now.crate == target; }

  bool is_floor(Cell at) const {
    return at.row >= 0 && at.row < rows && at.column >= 0 && at.column < columns && !is_wall[at.row][at.column];
  }
};
