// Searches backwards from every solved state, by undoing slides.
#include <deque>
#include <iostream>
#include <map>
#include <string>
#include <vector>

struct Point {
  int y, x;
  Point operator+(Point o) const { return {y + o.y, x + o.x}; }
  Point operator-(Point o) const { return {y - o.y, x - o.x}; }
  bool operator==(Point o) const { return y == o.y && x == o.x; }
};

class Rink {
 public:
  explicit Rink(std::istream& in) {
    in >> height >> width;
    rows.resize(height);
    for (auto& row : rows) in >> row;
    for (int y = 0; y < height; ++y)
      for (int x = 0; x < width; ++x) marks[rows[y][x]] = {y, x};
    left.assign(height * width * height * width, -1);
  }

  int solve() {
    const Point flag = marks['F'];
    for (int cell = 0; cell < height * width; ++cell) {
      const Point other{cell / width, cell % width};
      if (is_free(other, flag)) reach(flag, other, 0);
    }
    for (; !waiting.empty(); waiting.pop_front()) {
      const auto [a, b] = waiting.front();
      const int moves = left[number(a, b)] + 1;
      for (Point way : {Point{0, 1}, Point{1, 0}, Point{0, -1}, Point{-1, 0}}) {
        if (!is_free(a + way, b))
          for (Point from = a - way; is_free(from, b); from = from - way) reach(from, b, moves);
        if (!is_free(b + way, a))
          for (Point from = b - way; is_free(from, a); from = from - way) reach(a, from, moves);
      }
    }
    return left[number(marks['A'], marks['B'])];
  }

 private:
  bool is_free(Point p, Point other) const {
    return 0 <= p.y && p.y < height && 0 <= p.x && p.x < width && rows[p.y][p.x] != '#' &&
           !(p == other);
  }
  int number(Point a, Point b) const { return ((a.y * width + a.x) * height + b.y) * width + b.x; }
  void reach(Point a, Point b, int moves) {
    int& known = left[number(a, b)];
    if (known >= 0) return;
    known = moves;
    waiting.emplace_back(a, b);
  }

  int height, width;
  std::vector<std::string> rows;
  std::map<char, Point> marks;
  std::vector<int> left;
  std::deque<std::pair<Point, Point>> waiting;
};

int main() { std::cout << Rink(std::cin).solve() << '\n'; }
