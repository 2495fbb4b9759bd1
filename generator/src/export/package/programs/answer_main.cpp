namespace hc::answers {

constexpr long long GREATEST_DISTANCE = @LIMIT@;
const std::vector<std::string> FORMS = {@FORMS@};

// Whether `part` stands at `at`, which then moves past it.
bool skip(const std::string& text, size_t& at, const std::string& part) {
  if (text.compare(at, part.size(), part) != 0) return false;
  at += part.size();
  return true;
}

// Likewise for an answer of this form to the case with this number.
bool skip_answer(const std::string& text, size_t& at, const std::string& form, int number) {
  for (size_t done = 0; done < form.size();) {
    std::string part;
    if (skip(form, done, "{case}")) {
      part = std::to_string(number);
    } else if (skip(form, done, "{distance}")) {
      const long long distance = std::strtoll(text.c_str() + at, nullptr, 10);
      if (distance < 0 || distance > GREATEST_DISTANCE) return false;
      part = std::to_string(distance);
    } else {
      part = form[done++];
    }
    if (!skip(text, at, part)) return false;
  }
  return true;
}

// Whether the text is exactly so many answers. One form may begin like another, so every place at
// which an answer can end is followed.
bool is_valid(const std::string& text, int cases) {
  std::vector<size_t> ends{0};
  for (int number = 1; number <= cases; number++) {
    std::vector<size_t> next;
    for (const size_t start : ends)
      for (const std::string& form : FORMS) {
        size_t at = start;
        if (skip_answer(text, at, form, number) && !std::count(next.begin(), next.end(), at))
          next.push_back(at);
      }
    ends = next;
  }
  return std::count(ends.begin(), ends.end(), text.size()) > 0;
}

}  // namespace hc::answers

// Usage: validator INPUT < ANSWER. It exits with 42 if the answer has the right form, else with 43.
int main(int count, char** arguments) {
  std::ifstream input(count > 1 ? arguments[1] : "", std::ios::binary);
  if (!input) {
    std::cerr << "the first argument must be the input file\n";
    return 1;
  }
  if (hc::answers::is_valid(hc::read_all(std::cin), hc::count_cases(hc::read_all(input)))) return 42;
  std::cerr << "this is not one well-formed answer for each case\n";
  return 43;
}
