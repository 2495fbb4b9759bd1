// People cross a bridge by night with one torch. It bears only so many at once, a party needs the
// torch, and it walks at the pace of its slowest member. Get everyone across in the least time.
#include <hardcase.h>

constexpr int MOST_PEOPLE = 10, SLOWEST = 100;

// One bit for each person who has crossed, and above them one for the torch.
struct State {
  uint16_t across;
};

struct Puzzle {
  int people, room, minutes[MOST_PEOPLE];

  State read(hc::Reader& in) {
    people = in.integer("people", 1, MOST_PEOPLE);
    room = in.integer("room", 2, 3);
    for (int person = 0; person < people; person++) minutes[person] = in.integer("minutes", 1, SLOWEST);
    return {0};
  }

  void write(std::ostream& out, const State&) const {
    out << people << ' ' << room << '\n';
    for (int person = 0; person < people; person++) out << minutes[person] << " \n"[person == people - 1];
  }

  State build(hc::Choices& pick) {
    people = pick.between("people", 1, MOST_PEOPLE);
    room = pick.between("room", 2, 3);
    for (int person = 0; person < people; person++) minutes[person] = pick.between("minutes", 1, SLOWEST);
    return {0};
  }

  // A move is named after its party, and costs the minutes that the party takes.
  void moves(const State& now, hc::Moves<State>& out) const {
    const auto has_torch = [&](int person) { return (now.across >> person & 1) == now.across >> people; };
    const auto after = [&](int party) { return State{uint16_t(now.across ^ party ^ 1 << people)}; };
    for (int a = 0; a < people; a++) {
      if (!has_torch(a)) continue;
      out.add(after(1 << a), "{}", a + 1).cost(minutes[a]);
      for (int b = a + 1; b < people; b++) {
        if (!has_torch(b)) continue;
        const int pair = 1 << a | 1 << b, pace = std::max(minutes[a], minutes[b]);
        out.add(after(pair), "{}+{}", a + 1, b + 1).cost(pace);
        for (int c = b + 1; c < people && room > 2; c++)
          if (has_torch(c))
            out.add(after(pair | 1 << c), "{}+{}+{}", a + 1, b + 1, c + 1).cost(std::max(pace, minutes[c]));
      }
    }
  }

  bool solved(const State& now) const { return now.across == goal().across; }

  // A party can walk straight back in the same time.
  static constexpr bool reversible = true;
  State goal() const { return {uint16_t((2 << people) - 1)}; }
};
