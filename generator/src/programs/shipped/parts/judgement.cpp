// FAILED means that the fault is the jury's.
enum class Verdict { ACCEPTED, WRONG, FAILED };

struct Judgement {
  Verdict verdict;
  std::string message;  // One short line of ASCII.
};

bool is_blank(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

// The words of a text, each followed by one space.
std::string words_of(const std::string& text) {
  std::string words;
  for (const char letter : text)
    if (!is_blank(letter))
      words += letter;
    else if (!words.empty() && words.back() != ' ')
      words += ' ';
  if (!words.empty() && words.back() != ' ') words += ' ';
  return words;
}

// The start of some words, fit for a message.
std::string excerpt(const std::string& words, size_t at) {
  constexpr size_t LONGEST = 30;
  const size_t end = words.find_last_not_of(" \n") + 1;
  if (at >= end) return "the end of the output";
  std::string shown = words.substr(at, std::min(end - at, LONGEST));
  for (char& letter : shown)
    if (letter < ' ' || letter > '~') letter = is_blank(letter) ? ' ' : '?';
  return "`" + shown + (end - at > LONGEST ? "...`" : "`");
}
//if !replays

Judgement judge(const std::string&, const std::string& answer, const std::string& output) {
  const std::string expected = words_of(answer), found = words_of(output);
  if (expected == found) return {Verdict::ACCEPTED, "the words are the jury's"};
  const auto ends = std::mismatch(expected.begin(), expected.end(), found.begin(), found.end());
  size_t at = size_t(ends.first - expected.begin());
  while (at > 0 && expected[at - 1] != ' ') at--;
  return {Verdict::WRONG, "expected " + excerpt(expected, at) + ", found " + excerpt(found, at)};
}
//end
