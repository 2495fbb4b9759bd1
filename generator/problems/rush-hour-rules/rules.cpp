// Rush Hour. Vehicles of two or three cells move along their own length. Vehicle 1, the red car,
// must get to the exit at the right end of its row. In a case, 0 is empty and -1 is a wall.
#include <hardcase.h>

constexpr int SIZE = 6;
constexpr int EXIT_ROW = 3;
constexpr int MOST_VEHICLES = 10;
constexpr int MOST_WALLS = 0;
constexpr int LONGEST_MOVE = 1;
constexpr bool MUST_LEAVE = true;  // Otherwise the red car only has to touch the edge.

// How far along its lane each vehicle is.
struct State { uint8_t places[MOST_VEHICLES]; };

struct Puzzle {
  int count;
  uint64_t walls;  // One bit for each cell, in reading order.
  struct { uint8_t is_across, lane, length; } vehicles[MOST_VEHICLES];

  uint64_t cells(int id, int place) const {
    const int lane = vehicles[id].lane, end = std::min(place + vehicles[id].length, SIZE);
    uint64_t bits = 0;
    for (; place < end; place++) bits |= 1ULL << (vehicles[id].is_across ? lane * SIZE + place : place * SIZE + lane);
    return bits;
  }
  int last_place(int id) const { return id == 0 && MUST_LEAVE ? SIZE : SIZE - vehicles[id].length; }

  State read(hc::Reader& in) {
    uint64_t found[MOST_VEHICLES] = {};
    for (int cell = 0; cell < SIZE * SIZE; cell++) {
      const int number = in.integer("cell", MOST_WALLS > 0 ? -1 : 0, MOST_VEHICLES);
      if (number != 0) (number < 0 ? walls : found[number - 1]) |= 1ULL << cell;
      count = std::max(count, number);
    }
    State start{};
    int trucks = 0;
    for (int id = 0; id < count; id++) {
      const int length = __builtin_popcountll(found[id]);
      in.require(length == 2 || length == 3, "each vehicle from 1 up covers two or three cells");
      const int first = __builtin_ctzll(found[id]), row = first / SIZE, column = first % SIZE;
      const bool is_across = found[id] >> first & 2;
      vehicles[id] = {is_across, uint8_t(is_across ? row : column), uint8_t(length)};
      start.places[id] = uint8_t(is_across ? column : row);
      in.require(cells(id, start.places[id]) == found[id], "each vehicle is one straight piece");
      trucks += length == 3;
    }
    in.require(vehicles[0].is_across && vehicles[0].lane == EXIT_ROW - 1 && vehicles[0].length == 2,
               "the red car covers two cells of the exit's row");
    in.require(__builtin_popcountll(walls) <= MOST_WALLS, "there are not too many walls");
    in.note("vehicles", count), in.note("trucks", trucks), in.note("walls", __builtin_popcountll(walls));
    return start;
  }
  void write(std::ostream& out, const State& start) const {
    for (int cell = 0; cell < SIZE * SIZE; cell++) {
      int number = -int(walls >> cell & 1);
      for (int id = 0; id < count; id++) number = cells(id, start.places[id]) >> cell & 1 ? id + 1 : number;
      out << number << (cell % SIZE == SIZE - 1 ? '\n' : ' ');
    }
  }
  // A vehicle that does not fit is left out.
  State build(hc::Choices& pick) {
    State start{};
    for (int left = pick.between("walls", 0, MOST_WALLS); left > 0; left--) walls |= 1ULL << pick.between(0, SIZE * SIZE - 1);
    uint64_t taken = walls;
    for (int left = pick.between("vehicles", 1, MOST_VEHICLES); left > 0; left--) {
      vehicles[count] = {true, EXIT_ROW - 1, 2};
      if (count > 0) vehicles[count] = {pick.chance(1, 2), uint8_t(pick.between(0, SIZE - 1)), uint8_t(2 + pick.chance(1, 3))};
      start.places[count] = uint8_t(pick.between(0, SIZE - vehicles[count].length));
      if (!(taken & cells(count, start.places[count]))) taken |= cells(count, start.places[count]), count++;
    }
    return start;
  }
  void moves(const State& now, hc::Moves<State>& out) const {
    uint64_t taken = walls;
    for (int id = 0; id < count; id++) taken |= cells(id, now.places[id]);
    for (int id = 0; id < count; id++)
      for (int way : {-1, 1})
        for (int by = 1; by <= LONGEST_MOVE; by++) {
          const int place = now.places[id] + way * by;
          if (place < 0 || place > last_place(id) || (cells(id, place) & taken & ~cells(id, now.places[id]))) break;
          State next = now;
          next.places[id] = uint8_t(place);
          out.add(next, way < 0 ? "{}-{}" : "{}+{}", id + 1, by);
        }
  }
  bool solved(const State& now) const { return now.places[0] == last_place(0); }
};
