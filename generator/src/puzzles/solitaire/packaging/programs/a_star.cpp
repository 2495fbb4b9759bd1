// A* search. A move changes the pieces' rows or their columns, never both, so the moves that
// the rows alone need and those that the columns alone need add up to a lower bound.
#include <cstdint>
#include <iostream>
#include <queue>
#include <tuple>
#include <unordered_map>
#include <vector>

constexpr int SIZE = @SIZE@;
constexpr int PIECES = @PIECES@;
//if limit
constexpr int LIMIT = @LIMIT@;
//end

constexpr int LONGEST_MOVE = 2;
constexpr int DIRECTIONS[4][2] = { {-1, 0}, {1, 0}, {0, -1}, {0, 1} };

// One bit for each square.
using Position = std::uint64_t;
// The number of pieces on each row, or on each column, in four bits each.
using Spread = std::uint32_t;

bool inside(int line) { return 0 <= line && line < SIZE; }
Position square(int row, int column) { return Position{1} << (row * SIZE + column); }
Spread one_on(int line) { return Spread{1} << (4 * line); }
bool any_on(Spread spread, int line) { return (spread >> (4 * line) & 15) != 0; }

struct Pieces {
    Position position = 0;
    Spread rows = 0;
    Spread columns = 0;
};

struct Case {
    Pieces start, goal;
};

// Distances to the goal along one axis, where a jump needs only some piece on the next line.
std::unordered_map<Spread, int> distances_to(Spread goal) {
    std::unordered_map<Spread, int> distances;
    distances[goal] = 0;
    std::vector<Spread> queue(1, goal);
    for (std::size_t head = 0; head < queue.size(); ++head) {
        const Spread spread = queue[head];
        const int distance = distances[spread];
        for (int line = 0; line < SIZE; ++line) {
            if (!any_on(spread, line)) continue;
            for (int sign : {-1, 1}) {
                for (int length = 1; length <= LONGEST_MOVE; ++length) {
                    const int to = line + sign * length;
                    if (!inside(to)) break;
                    const Spread next = spread - one_on(line) + one_on(to);
                    if (distances.emplace(next, distance + 1).second) queue.push_back(next);
                    if (!any_on(spread, to)) break;
                }
            }
        }
    }
    return distances;
}

int fewest_moves(const Case& given) {
    const Pieces &start = given.start, &goal = given.goal;
    const auto row_distances = distances_to(goal.rows);
    const auto column_distances = distances_to(goal.columns);
    std::unordered_map<Position, int> best;
    // The least bound comes first, and among equals the most moves made.
    std::priority_queue<std::tuple<int, int, Position, Spread, Spread>> queue;
    const auto reach = [&](Position position, Spread rows, Spread columns, int moves) {
        const int bound = moves + row_distances.at(rows) + column_distances.at(columns);
//if limit
        if (bound > LIMIT) return;
//end
        const auto [known, fresh] = best.emplace(position, moves);
        if (!fresh && known->second <= moves) return;
        known->second = moves;
        queue.emplace(-bound, moves, position, rows, columns);
    };
    reach(start.position, start.rows, start.columns, 0);
    while (!queue.empty()) {
        const auto [priority, moves, position, rows, columns] = queue.top();
        queue.pop();
        if (position == goal.position) return moves;
        if (moves > best[position]) continue;
        for (Position rest = position; rest != 0; rest &= rest - 1) {
            const int row = __builtin_ctzll(rest) / SIZE, column = __builtin_ctzll(rest) % SIZE;
            for (const auto& [down, right] : DIRECTIONS) {
                for (int length = 1; length <= LONGEST_MOVE; ++length) {
                    const int to_row = row + down * length, to_column = column + right * length;
                    if (!inside(to_row) || !inside(to_column)) break;
                    if (position & square(to_row, to_column)) continue;
                    reach(position ^ square(row, column) ^ square(to_row, to_column),
                          rows - one_on(row) + one_on(to_row),
                          columns - one_on(column) + one_on(to_column), moves + 1);
                    break;
                }
            }
        }
    }
    return -1;
}

bool read_pieces(std::istream& in, Pieces& pieces) {
    pieces = Pieces();
    for (int piece = 0; piece < PIECES; ++piece) {
        int row, column;
        if (!(in >> row >> column)) return false;
        pieces.position |= square(row - 1, column - 1);
        pieces.rows += one_on(row - 1);
        pieces.columns += one_on(column - 1);
    }
    return true;
}

bool read_case(std::istream& in, Case& given) {
    return read_pieces(in, given.start) && read_pieces(in, given.goal);
}
