// A number that must become another. The variable MODE picks what is awkward about the rules.
#include <hardcase.h>

#include <cstdlib>

static const std::string MODE = std::getenv("MODE") ? std::getenv("MODE") : "";
static const bool IS_WIDE = MODE == "wide", IS_ENDLESS = MODE == "endless", HAS_COSTS = MODE == "costs";
static const int MOST = IS_WIDE ? 1000000000 : 20;

struct State {
  int64_t at;
};

struct Puzzle {
  int target;

  State read(hc::Reader& in) {
    const int at = in.integer("at", 0, MOST);
    target = in.integer("target", 0, 20);
    in.require(at != 13 && MODE != "never", "a lucky start");
    return {at};
  }
  void write(std::ostream& out, const State& start) const { out << start.at << ' ' << target << '\n'; }
  State build(hc::Choices& pick) {
    target = IS_WIDE ? 0 : pick.between("target", 0, 20);
    int at = pick.between("at", 0, MODE == "careless" ? 5000 : MOST);
    while (MODE == "retry" && at == target) at = pick.between(0, MOST);
    while (MODE == "retry-late" && at == MOST) at = pick.between(0, MOST);
    // Many answers give the same case.
    pick.chance(1, 3);
    return {at};
  }
  void moves(const State& now, hc::Moves<State>& out) const {
    if (now.at % 2 == 0) out.add({now.at / 2}, "halve").cost(HAS_COSTS ? 0 : 1);
    if (IS_WIDE && now.at % 2 == 1) out.add({now.at - 1}, "lower");
    if (!IS_WIDE && (IS_ENDLESS || now.at + 3 <= MOST)) out.add({now.at + 3}, "raise").cost(HAS_COSTS ? 5 : 1);
    if (IS_ENDLESS && now.at < 1LL << 50) out.add({now.at * 4}, "quadruple");
  }
  bool solved(const State& now) const { return now.at == target; }
};
