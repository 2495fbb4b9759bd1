// Shortest paths by relaxing edges, over packed states in a map.
#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>

struct Label { int cost, from; std::string move; };
const int BASE = 128;
std::map<int, Label> labels;
std::vector<int> changed;

void relax(int from, const int litres[], const std::string& move) {
  const int to = litres[0] * BASE + litres[1], cost = labels[from].cost + 1;
  if (labels.count(to) && labels[to].cost <= cost) return;
  labels[to] = {cost, from, move};
  changed.push_back(to);
}

int main() {
  int size[2], wanted;
  std::cin >> size[0] >> size[1] >> wanted;
  labels[0] = {0, -1, ""};
  changed.push_back(0);
  while (!changed.empty()) {
    const int state = changed.back();
    changed.pop_back();
    for (int i = 0; i < 2; i++) {
      const int j = 1 - i;
      const std::string own(1, '1' + i), other(1, '1' + j);
      int litres[] = {state / BASE, state % BASE};
      const int held = litres[i], flow = std::min(held, size[j] - litres[j]);
      litres[i] = size[i];
      relax(state, litres, "FILL(" + own + ")");
      litres[i] = 0;
      relax(state, litres, "DROP(" + own + ")");
      litres[i] = held - flow;
      litres[j] += flow;
      relax(state, litres, "POUR(" + own + "," + other + ")");
    }
  }
  int best = -1;
  for (const auto& [state, label] : labels) {
    if (state / BASE != wanted && state % BASE != wanted) continue;
    if (best < 0 || label.cost < labels[best].cost) best = state;
  }
  if (best < 0) {
    std::cout << "impossible\n";
    return 0;
  }
  std::vector<std::string> moves;
  for (int state = best; state > 0; state = labels[state].from) moves.push_back(labels[state].move);
  std::reverse(moves.begin(), moves.end());
  std::cout << moves.size() << '\n';
  for (const auto& move : moves) std::cout << move << '\n';
}
