// A board is a string. Each empty cell pulls in the vehicles that point at it.
#include <iostream>
#include <queue>
#include <string>
#include <unordered_map>
using namespace std;

const int N = 6;
const int dr[] = {-1, 1, 0, 0};
const int dc[] = {0, 0, -1, 1};

bool inside(int r, int c) { return r >= 0 && r < N && c >= 0 && c < N; }

int solve(const string& start) {
  unordered_map<string, int> steps;
  queue<string> q;
  steps[start] = 0;
  q.push(start);
  while (!q.empty()) {
    string board = q.front();
    q.pop();
    int done = steps[board];
    if (board[2 * N + 5] == 1) return done + 2;
    if (done == 8) continue;
    for (int r = 0; r < N; r++)
      for (int c = 0; c < N; c++) {
        if (board[r * N + c] != 0) continue;
        for (int d = 0; d < 4; d++) {
          int tr = r + 2 * dr[d], tc = c + 2 * dc[d];
          if (!inside(tr, tc)) continue;
          char id = board[tr * N + tc];
          if (id == 0 || board[(r + dr[d]) * N + c + dc[d]] != id) continue;
          if (inside(tr + dr[d], tc + dc[d]) && board[(tr + dr[d]) * N + tc + dc[d]] == id) {
            tr += dr[d];
            tc += dc[d];
          }
          string next = board;
          next[r * N + c] = id;
          next[tr * N + tc] = 0;
          if (steps.count(next)) continue;
          steps[next] = done + 1;
          q.push(next);
        }
      }
  }
  return -1;
}

int main() {
  string board;
  for (int i = 0; i < N * N; i++) {
    int id;
    cin >> id;
    board.push_back(id);
  }
  cout << solve(board) << endl;
}
