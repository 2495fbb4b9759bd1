// Tries every sequence of moves, without remembering the positions that it has seen.
#include <cstdint>
#include <iostream>

constexpr int SIZE = @SIZE@;
constexpr int PIECES = @PIECES@;
//if limit
constexpr int LIMIT = @LIMIT@;
//end

constexpr int DIRECTIONS[4][2] = { {-1, 0}, {1, 0}, {0, -1}, {0, 1} };

using Position = std::uint64_t;

struct Case {
    Position start, goal;
};

bool inside(int line) { return 0 <= line && line < SIZE; }
Position square(int row, int column) { return Position{1} << (row * SIZE + column); }

bool reaches(Position position, Position goal, int moves_left) {
    if (position == goal) return true;
    if (moves_left == 0) return false;
    for (Position rest = position; rest != 0; rest &= rest - 1) {
        const int row = __builtin_ctzll(rest) / SIZE, column = __builtin_ctzll(rest) % SIZE;
        for (const auto& [down, right] : DIRECTIONS) {
            for (int length = 1; length <= 2; ++length) {
                const int to_row = row + down * length, to_column = column + right * length;
                if (!inside(to_row) || !inside(to_column)) break;
                if (position & square(to_row, to_column)) continue;
                const Position next = position ^ square(row, column) ^ square(to_row, to_column);
                if (reaches(next, goal, moves_left - 1)) return true;
                break;
            }
        }
    }
    return false;
}

int fewest_moves(const Case& given) {
    for (int moves = 0; moves <= LIMIT; ++moves) {
        if (reaches(given.start, given.goal, moves)) return moves;
    }
    return -1;
}

bool read_position(std::istream& in, Position& position) {
    position = 0;
    for (int piece = 0; piece < PIECES; ++piece) {
        int row, column;
        if (!(in >> row >> column)) return false;
        position |= square(row - 1, column - 1);
    }
    return true;
}

bool read_case(std::istream& in, Case& given) {
    return read_position(in, given.start) && read_position(in, given.goal);
}
