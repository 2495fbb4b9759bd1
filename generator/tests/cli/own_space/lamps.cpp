// A ring of lamps, in which a press changes three in a row. A quarter of the rings can be put out.
// With MODE=few, `build` lights only the first four lamps.
#include <hardcase.h>

#include <cstdlib>

static const int LAMPS = 9, BUILT = std::getenv("MODE") == std::string("few") ? 4 : LAMPS;

struct State {
  uint32_t lit;
};

struct Puzzle {
  static constexpr bool reversible = true;

  State goal() const { return {0}; }
  State read(hc::Reader& in) { return {uint32_t(in.integer("lit", 0, (1 << LAMPS) - 1))}; }
  void write(std::ostream& out, const State& start) const { out << start.lit << '\n'; }
  State build(hc::Choices& pick) {
    uint32_t lit = 0;
    for (int lamp = 0; lamp < BUILT; lamp++) lit |= pick.chance(1, 2) << lamp;
    return {lit};
  }
  void moves(const State& now, hc::Moves<State>& out) const {
    for (int lamp = 0; lamp < LAMPS; lamp++) {
      const uint32_t three = 7 << lamp;
      out.add({now.lit ^ (three | three >> LAMPS) % (1 << LAMPS)}, "{}", lamp);
    }
  }
  bool solved(const State& now) const { return now.lit == 0; }
};
