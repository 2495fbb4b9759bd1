// Two skaters, A and B, stand on ice. A move sends one of them gliding in a straight line, until a
// rock, the rim or the other skater is in the way. A must come to rest on the flag.
#include <hardcase.h>

// The map has a frame of rocks, so that a glide needs no other test. A square is one number.
constexpr int LARGEST = 12, STRIDE = LARGEST + 2;

struct State {
  uint8_t skaters[2];
};

struct Puzzle {
  int rows, columns, flag;
  bool is_ice[STRIDE * STRIDE];

  // The square at this place in reading order.
  int square(int place) const { return (place / columns + 1) * STRIDE + place % columns + 1; }

  State read(hc::Reader& in) {
    rows = in.integer("rows", 2, LARGEST);
    columns = in.integer("columns", 2, LARGEST);
    std::string map(rows * columns, ' ');
    for (char& symbol : map) symbol = in.symbol(".#ABF");
    const auto count = [&](char symbol) { return std::count(map.begin(), map.end(), symbol); };
    in.require(count('A') == 1 && count('B') == 1 && count('F') == 1, "one A, one B and one F");
    in.note("rocks", count('#'));
    for (int place = 0; place < rows * columns; place++) is_ice[square(place)] = map[place] != '#';
    flag = square(map.find('F'));
    return {{uint8_t(square(map.find('A'))), uint8_t(square(map.find('B')))}};
  }

  void write(std::ostream& out, const State& start) const {
    std::string map(STRIDE * STRIDE, '#');
    for (int at = 0; at < STRIDE * STRIDE; at++)
      if (is_ice[at]) map[at] = '.';
    map[flag] = 'F';
    map[start.skaters[1]] = 'B';
    map[start.skaters[0]] = 'A';
    out << rows << ' ' << columns << '\n';
    for (int row = 1; row <= rows; row++) out << map.substr(row * STRIDE + 1, columns) << '\n';
  }

  // If two marks fall on one square, `read` refuses the case and another is drawn.
  State build(hc::Choices& pick) {
    rows = pick.between("rows", 2, LARGEST);
    columns = pick.between("columns", 2, LARGEST);
    uint8_t marks[3];
    for (uint8_t& mark : marks) {
      const int row = pick.between(1, rows);
      mark = uint8_t(row * STRIDE + pick.between(1, columns));
    }
    for (int place = 0; place < rows * columns; place++) is_ice[square(place)] = !pick.chance(1, 5);
    flag = marks[2];
    return {{marks[0], marks[1]}};
  }

  void moves(const State& now, hc::Moves<State>& out) const {
    constexpr int STEPS[] = {-STRIDE, STRIDE, -1, 1};
    constexpr const char* NAMES[] = {"{}U", "{}D", "{}L", "{}R"};
    for (int who = 0; who < 2; who++)
      for (int way = 0; way < 4; way++) {
        int at = now.skaters[who];
        while (is_ice[at + STEPS[way]] && at + STEPS[way] != now.skaters[1 - who]) at += STEPS[way];
        State next = now;
        next.skaters[who] = uint8_t(at);
        out.add(next, NAMES[way], "AB"[who]);
      }
  }

  bool solved(const State& now) const { return now.skaters[0] == flag; }
};
