// Breadth-first searches from the board and from the goal, which meet halfway.
#include <iostream>
#include <string>
#include <unordered_set>
#include <vector>
//if limit

constexpr int LIMIT = @LIMIT@;
//end

// The squares row by row.
using Case = std::string;

// No move changes the parity of the number of pairs of tiles that are out of order.
bool is_odd(const Case& board) {
    bool odd = false;
    for (int second = 0; second < 9; ++second) {
        for (int first = 0; first < second; ++first) {
            if (board[first] != 'x' && board[first] > board[second]) odd = !odd;
        }
    }
    return odd;
}

int fewest_moves(const Case& start) {
    const Case goal = "12345678x";
    if (start == goal) return 0;
    if (is_odd(start)) return -1;
    std::unordered_set<Case> seen[2] = { {start}, {goal} };
    std::vector<Case> layers[2] = { {start}, {goal} };
//if limit
    for (int moves = 1; moves <= LIMIT; ++moves) {
//else
    for (int moves = 1;; ++moves) {
//end
        const int side = moves % 2;
        std::vector<Case> next;
        for (const Case& board : layers[side]) {
            const int blank = static_cast<int>(board.find('x'));
            for (const int cell : {blank - 3, blank - 1, blank + 1, blank + 3}) {
                if (cell < 0 || cell > 8) continue;
                if (cell / 3 != blank / 3 && cell % 3 != blank % 3) continue;
                Case moved = board;
                std::swap(moved[blank], moved[cell]);
                if (seen[1 - side].count(moved)) return moves;
                if (seen[side].insert(moved).second) next.push_back(moved);
            }
        }
        layers[side].swap(next);
    }
//if limit
    return -1;
//end
}

bool read_case(std::istream& in, Case& board) {
    board.assign(9, ' ');
    for (char& symbol : board) in >> symbol;
    return static_cast<bool>(in);
}
