// Breadth-first search over the vehicles' places, until the red car touches the exit.
#include <cstdint>
#include <iostream>
#include <map>
#include <string>
#include <unordered_set>
#include <vector>

constexpr int SIZE = @SIZE@;
//if limit
constexpr int LIMIT = @LIMIT@;
//end

// One bit for each cell.
using Cells = std::uint64_t;
// For each vehicle, its distance from the left or the top edge. The red car comes first.
using Places = std::string;

struct Case {
//if walls
    Cells walls = 0;
//end
    // For each vehicle, the cells that it covers at each place in its lane.
    std::vector<std::vector<Cells>> covers;
    Places start;
};

int fewest_moves(const Case& board) {
    const int vehicles = static_cast<int>(board.start.size());
    std::unordered_set<Places> seen = {board.start};
    std::vector<Places> level = {board.start};
    for (int moves = 0; !level.empty(); ++moves) {
//if steps_out
        // From the exit the red car needs two more steps to be out.
        const int total = moves + 2;
//end
//if slides_out
        // The slide that reaches the exit also leaves, but a red car that starts there needs one.
        const int total = moves > 0 ? moves : 1;
//end
//if limit
        if (@TOTAL@ > LIMIT) break;
//end
        for (const Places& places : level) {
            if (places[0] == SIZE - 2) return @TOTAL@;
        }
        std::vector<Places> next_level;
        for (const Places& places : level) {
//if walls
            Cells occupied = board.walls;
//else
            Cells occupied = 0;
//end
            for (int id = 0; id < vehicles; ++id) occupied |= board.covers[id][places[id]];
            for (int id = 0; id < vehicles; ++id) {
                const std::vector<Cells>& covers = board.covers[id];
                const Cells others = occupied ^ covers[places[id]];
                const auto is_free = [&](int to) {
                    return 0 <= to && to < static_cast<int>(covers.size()) && !(covers[to] & others);
                };
                for (int sign : {-1, 1}) {
//if slides
                    for (int to = places[id] + sign; is_free(to); to += sign) {
//else
                    if (const int to = places[id] + sign; is_free(to)) {
//end
                        Places next = places;
                        next[id] = static_cast<char>(to);
                        if (seen.insert(next).second) next_level.push_back(next);
                    }
                }
            }
        }
        level.swap(next_level);
    }
    return -1;
}

bool read_case(std::istream& in, Case& board) {
    board = Case();
    std::map<int, std::vector<int>> cells_of;
    for (int cell = 0; cell < SIZE * SIZE; ++cell) {
        int id;
        if (!(in >> id)) return false;
//if walls
        if (id < 0) board.walls |= Cells{1} << cell;
//end
        if (id > 0) cells_of[id].push_back(cell);
    }
    for (const auto& [id, cells] : cells_of) {
        const int length = static_cast<int>(cells.size());
        const int stride = cells[1] - cells[0];
        const int place = stride == 1 ? cells[0] % SIZE : cells[0] / SIZE;
        Cells at_edge = 0;
        for (int cell : cells) at_edge |= Cells{1} << (cell - place * stride);
        board.covers.emplace_back();
        for (int to = 0; to + length <= SIZE; ++to) {
            board.covers.back().push_back(at_edge << (to * stride));
        }
        board.start.push_back(static_cast<char>(place));
    }
    return true;
}
