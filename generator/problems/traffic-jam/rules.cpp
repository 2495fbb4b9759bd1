// Rush Hour as POJ 1817 asks it. A case is the number of vehicles and six rows of letters: x is
// your car, and the others are a, b and so on. A move slides one vehicle any number of cells, and
// the last one drives x out to the right.
#include <hardcase.h>

constexpr int SIZE = 6, MOST = 10;
constexpr char LETTERS[] = "xabcdefghi";

// The board itself, row after row. When x has left, it is no longer on it.
struct State {
  std::array<char, SIZE * SIZE> cells;
  int find(char letter) const { return std::find(cells.begin(), cells.end(), letter) - cells.begin(); }
  int count(char letter) const { return std::count(cells.begin(), cells.end(), letter); }
  // Whether a vehicle fits from `first` on, where only its own letter may stand already.
  bool fits(char letter, int first, int step, int length) const {
    const int last = first + (length - 1) * step;
    if (first < 0 || last >= SIZE * SIZE || (step == 1 && first / SIZE != last / SIZE)) return false;
    for (int cell = first; cell <= last; cell += step)
      if (cells[cell] != '.' && cells[cell] != letter) return false;
    return true;
  }
  State with(char letter, int first, int step, int length) const {
    State moved = *this;
    std::replace(moved.cells.begin(), moved.cells.end(), letter, '.');
    for (int at = 0; at < length; at++) moved.cells[first + at * step] = letter;
    return moved;
  }
};

struct Puzzle {
  int vehicles, steps[MOST], lengths[MOST];

  State read(hc::Reader& in) {
    vehicles = in.integer("n", 1, MOST);
    State start;
    for (char& cell : start.cells) cell = in.symbol("." + std::string(LETTERS, vehicles));
    for (int id = 0; id < vehicles; id++) {
      const char letter = LETTERS[id];
      const int first = start.find(letter), length = lengths[id] = start.count(letter);
      in.require(length == 2 || length == 3, "each vehicle covers two or three cells");
      const int step = steps[id] = start.cells[first + 1] == letter ? 1 : SIZE;
      in.require(start.fits(letter, first, step, length) && start.with(letter, first, step, length).cells == start.cells,
                 "each vehicle is one straight piece");
    }
    in.require(steps[0] == 1 && lengths[0] == 2 && start.find('x') / SIZE == 2, "x is a car that lies along row 3");
    return start;
  }
  void write(std::ostream& out, const State& start) const {
    out << vehicles << '\n';
    for (int row = 0; row < SIZE; row++) out << std::string(&start.cells[row * SIZE], SIZE) << '\n';
  }
  // A vehicle that does not fit is left out.
  State build(hc::Choices& pick) {
    State start;
    start.cells.fill('.');
    start = start.with(LETTERS[vehicles++], 2 * SIZE + pick.between(0, SIZE - 2), 1, 2);
    for (int left = pick.between("n", 1, MOST) - 1; left > 0; left--) {
      const int step = pick.chance(1, 2) ? 1 : SIZE, length = 2 + pick.chance(1, 3);
      const int first = pick.between(0, SIZE - 1) * (SIZE / step), along = pick.between(0, SIZE - length) * step;
      if (start.fits('.', first + along, step, length)) start = start.with(LETTERS[vehicles++], first + along, step, length);
    }
    return start;
  }
  void moves(const State& now, hc::Moves<State>& out) const {
    if (solved(now)) return;
    const int car = now.find('x');
    if (now.fits('x', car, 1, SIZE - car % SIZE)) out.add(now.with('x', car, 1, 0), "out");
    for (int id = 0; id < vehicles; id++)
      for (int way : {-1, 1})
        for (int by = 1, first = now.find(LETTERS[id]); now.fits(LETTERS[id], first += way * steps[id], steps[id], lengths[id]); by++)
          out.add(now.with(LETTERS[id], first, steps[id], lengths[id]), way < 0 ? "{}-{}" : "{}+{}", LETTERS[id], by);
  }
  bool solved(const State& now) const { return now.count('x') == 0; }
};
