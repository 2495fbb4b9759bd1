// Usage: checker INPUT OUTPUT ANSWER. It exits with 0 to accept the output, with 1 to reject it,
// and with 3 if the fault is the jury's.
int main(int count, char** arguments) {
  std::vector<std::string> texts;
  for (int at = 1; at < count; at++) {
    std::ifstream file(arguments[at], std::ios::binary);
    if (file) texts.push_back(hc::read_all(file));
  }
  if (count != 4 || texts.size() != 3) {
    std::cerr << "usage: checker INPUT OUTPUT ANSWER\n";
    return 3;
  }
  const hc::Judgement judgement = hc::judge(texts[0], texts[2], texts[1]);
  std::cerr << judgement.message << '\n';
  if (judgement.verdict == hc::Verdict::FAILED) return 3;
  return judgement.verdict == hc::Verdict::ACCEPTED ? 0 : 1;
}
