// Usage: checker INPUT ANSWER FEEDBACK_FOLDER < OUTPUT. It exits with 42 to accept the output, with
// 43 to reject it, and with 1 if the fault is the jury's.
int main(int count, char** arguments) {
  std::ifstream input(count > 3 ? arguments[1] : "", std::ios::binary);
  std::ifstream answer(count > 3 ? arguments[2] : "", std::ios::binary);
  if (!input || !answer) {
    std::cerr << "usage: checker INPUT ANSWER FEEDBACK_FOLDER < OUTPUT\n";
    return 1;
  }
  const hc::Judgement judgement =
      hc::judge(hc::read_all(input), hc::read_all(answer), hc::read_all(std::cin));
  std::ofstream(std::string(arguments[3]) + "/judgemessage.txt") << judgement.message << '\n';
  if (judgement.verdict == hc::Verdict::FAILED) return 1;
  return judgement.verdict == hc::Verdict::ACCEPTED ? 42 : 43;
}
