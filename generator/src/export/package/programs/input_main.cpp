// Usage: validator [--group SUBTASK] < INPUT. It exits with 42 on a valid input, and else with 43.
int main(int count, char** arguments) {
  std::string subtask;
  for (int at = 1; at + 1 < count; at++)
    if (std::string(arguments[at]) == "--group") subtask = arguments[at + 1];
  const std::string complaint = hc::complaint(hc::read_all(std::cin), subtask);
  if (complaint.empty()) return 42;
  std::cerr << complaint << '\n';
  return 43;
}
