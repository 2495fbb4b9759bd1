// A large maze with one key (K) and doors (D) that only open to whoever has picked it up. Walk from
// S to T, a step at a time. Answers run into the thousands.
#include <hardcase.h>

constexpr int LARGEST = 99, STRIDE = LARGEST + 2;
constexpr int STEPS[] = {-STRIDE, STRIDE, -1, 1};

struct State {
  uint16_t square, has_key;
};

struct Puzzle {
  int rows, columns;
  char map[STRIDE * STRIDE];  // It has a frame of zeros, and floor where the walk starts.

  State read(hc::Reader& in) {
    rows = in.integer("rows", 3, LARGEST);
    columns = in.integer("columns", 3, LARGEST);
    for (int row = 1; row <= rows; row++)
      for (int column = 1; column <= columns; column++) map[row * STRIDE + column] = in.symbol(".#STKD");
    const auto count = [&](char symbol) { return std::count(map, map + sizeof map, symbol); };
    in.require(count('S') == 1 && count('T') == 1 && count('K') <= 1, "one S, one T and at most one K");
    in.note("doors", count('D'));
    char* start = std::find(map, map + sizeof map, 'S');
    *start = '.';
    return {uint16_t(start - map), 0};
  }

  void write(std::ostream& out, const State& start) const {
    std::string shown(map, sizeof map);
    shown[start.square] = 'S';
    out << rows << ' ' << columns << '\n';
    for (int row = 1; row <= rows; row++) out << shown.substr(row * STRIDE + 1, columns) << '\n';
  }

  // Scattered walls make short walks, so this digs winding corridors, and then changes a few cells.
  State build(hc::Choices& pick) {
    rows = pick.between("rows", 3, LARGEST);
    columns = pick.between("columns", 3, LARGEST);
    const auto anywhere = [&] {
      const int row = pick.between(1, rows);
      return row * STRIDE + pick.between(1, columns);
    };
    const int start = anywhere(), target = anywhere(), key = anywhere();
    std::vector<int> changed(pick.between(0, 20)), doors(pick.between("doors", 0, 5));
    std::generate(changed.begin(), changed.end(), anywhere);
    std::generate(doors.begin(), doors.end(), anywhere);
    for (int row = 1; row <= rows; row++) std::fill_n(map + row * STRIDE + 1, columns, '#');
    map[STRIDE + 1] = '.';
    for (std::vector<int> path{STRIDE + 1}; !path.empty();) {
      int ways[4], count = 0;
      for (int step : STEPS)
        if (map[path.back() + step] == '#' && map[path.back() + 2 * step] == '#') ways[count++] = step;
      if (count == 0) {
        path.pop_back();
        continue;
      }
      const int step = ways[pick.between(0, count - 1)];
      map[path.back() + step] = map[path.back() + 2 * step] = '.';
      path.push_back(path.back() + 2 * step);
    }
    for (int square : changed) map[square] = map[square] == '#' ? '.' : '#';
    for (int square : doors) map[square] = 'D';
    map[key] = 'K';
    map[target] = 'T';
    return {uint16_t(start), 0};
  }

  void moves(const State& now, hc::Moves<State>& out) const {
    constexpr const char* NAMES[] = {"U", "D", "L", "R"};
    for (int way = 0; way < 4; way++) {
      const int to = now.square + STEPS[way];
      if (map[to] == 0 || map[to] == '#' || (map[to] == 'D' && !now.has_key)) continue;
      out.add({uint16_t(to), now.has_key || map[to] == 'K'}, NAMES[way]);
    }
  }

  bool solved(const State& now) const { return map[now.square] == 'T'; }
};
