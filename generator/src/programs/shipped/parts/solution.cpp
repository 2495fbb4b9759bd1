constexpr long long LIMIT = @LIMIT@;

//if numbered
void answer(int number, const State& start) {
//else
void answer(int, const State& start) {
//end
  const std::optional<Solution> found = hc::solve(start, LIMIT);
  if (!found) {
    std::cout << @UNSOLVED@;
    return;
  }
//if moves
  std::string moves;
  for (size_t at = 0; at < found->moves.size(); at++)
    moves += (at == 0 ? "" : @SEPARATOR@) + found->moves[at];
//end
//if solved_in_one
  if (found->distance == 1)
    std::cout << @SOLVED_IN_ONE@;
  else
    std::cout << @SOLVED@;
//else
  std::cout << @SOLVED@;
//end
}
