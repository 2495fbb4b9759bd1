constexpr long long LIMIT = @LIMIT@;
// These are the forms of a case's answer.
const std::string SOLVED = @SOLVED@;
//if solved_in_one
const std::string SOLVED_IN_ONE = @SOLVED_IN_ONE@;
//end
const std::string UNSOLVED = @UNSOLVED@;
const std::string SEPARATOR = @SEPARATOR@;

// A name may hold the separator or begin another name, so a text is read in every way at once.
// `Places` is where those ways have come to, and `Readings` sorts them by the distance they claim.
using Places = std::set<size_t>;
using Readings = std::map<long long, Places>;
constexpr long long UNKNOWN = -1;

// Reads the answer to the case in hand from the words of an output.
class AnswerReader {
 public:
  AnswerReader(const std::string& text, int case_number, const State& case_start)
      : words(text), number(case_number), start(case_start) {}

  Places unsolved(const Places& from) { return follow(UNSOLVED, {{UNKNOWN, from}}, 0)[UNKNOWN]; }

  // The answers that claim `distance` and reach it. UNKNOWN stands for any distance up to `most`.
  Readings solved(const Places& from, long long distance, long long most) {
//if solved_in_one
    if (distance == 1) return follow(SOLVED_IN_ONE, {{1, from}}, most);
    Readings found = follow(SOLVED, {{distance, from}}, most);
    found.erase(1);
    if (distance == UNKNOWN && most >= 1)
      for (const auto& one : follow(SOLVED_IN_ONE, {{1, from}}, most)) found.insert(one);
    return found;
//else
    return follow(SOLVED, {{distance, from}}, most);
//end
  }

  std::string complaint;  // What stopped the way that came farthest.

 private:
  Readings follow(std::string form, Readings readings, long long most) {
    for (;;) {
      size_t field = form.size();
      for (const char* name : {"{case}", "{distance}", "{moves}"})
        field = std::min(field, form.find(name));
      readings = literal(readings, form.substr(0, field));
      if (field == form.size()) return literal(readings, "\n");
      if (form[field + 1] == 'c') readings = literal(readings, std::to_string(number));
      if (form[field + 1] == 'd') readings = distance_field(readings, most);
      if (form[field + 1] == 'm') readings = moves_field(readings, most);
      form.erase(0, form.find('}', field) + 1);
    }
  }

  // Where `text` ends if it stands at `at`. Any spacing matches any other.
  size_t match(size_t at, const std::string& text) const {
    for (const char letter : text) {
      if (at < words.size() && words[at] == (is_blank(letter) ? ' ' : letter))
        at++;
      else if (!is_blank(letter) || (at > 0 && words[at - 1] != ' '))
        return words.npos;
    }
    return at;
  }

  void complain(size_t at, const std::string& why) {
    if (complaint.empty() || at > farthest) farthest = at, complaint = why;
  }
  void expect(size_t at, const std::string& what) {
    if (at < words.size() && words[at] == ' ') at++;
    complain(at, "expected " + what + ", found " + excerpt(words, at));
  }

  Readings literal(const Readings& before, const std::string& text) {
    Readings after;
    for (const auto& reading : before)
      for (const size_t at : reading.second) {
        const size_t end = match(at, text);
        if (end != words.npos)
          after[reading.first].insert(end);
        else
          expect(at, words_of(text).empty() ? "the end of a word" : excerpt(words_of(text), 0));
      }
    return after;
  }

  Readings distance_field(const Readings& before, long long most) {
    Readings after;
    for (const auto& reading : before) {
      const long long distance = reading.first;
      const Places& places = reading.second;
      if (distance != UNKNOWN) {
        for (const size_t at : places) {
          const size_t end = match(at, std::to_string(distance));
          if (end != words.npos) after[distance].insert(end);
          if (end == words.npos || (words[end] >= '0' && words[end] <= '9'))
            expect(at, "the distance " + std::to_string(distance));
        }
        continue;
      }
      for (size_t at : places)
        for (long long value = 0; value <= most / 10 && words[at] >= '0' && words[at] <= '9';) {
          value = 10 * value + (words[at++] - '0');
          if (value <= most) after[value].insert(at);
          if (value == 0) break;
        }
    }
    return after;
  }

  Readings moves_field(const Readings& before, long long most) {
    Readings after;
    for (const auto& reading : before) {
      const long long claim = reading.first;
      for (const auto& list : replay(reading.second, claim == UNKNOWN ? most : claim))
        if (claim == UNKNOWN || claim == list.first)
          after[list.first].insert(list.second.begin(), list.second.end());
        else
          complain(*list.second.rbegin(), "the moves do not come to the distance");
    }
    return after;
  }

  // The lists of moves that solve the case at a cost of at most `most`, by their cost. Once one
  // does, no dearer one is followed.
  Readings replay(const Places& from, long long most) {
    // For each place where a name may begin, the least cost of each state that is reached there.
    std::map<size_t, std::map<std::string, long long>> waiting;
    for (const size_t at : from) waiting[at][std::string(hc::bytes_of(start))] = 0;
    Readings found;
    if (puzzle.solved(start)) found[most = 0] = from;
    MoveList next;
    while (!waiting.empty()) {
      const size_t at = waiting.begin()->first;
      const std::map<std::string, long long> costs = std::move(waiting.begin()->second);
      waiting.erase(waiting.begin());
      for (const auto& reached : costs) {
        State now = start;
        std::memcpy(static_cast<void*>(&now), reached.first.data(), reached.first.size());
        next.list(now, true);
        bool is_legal = false;
        for (size_t move = 0; move < next.count; move++) {
          const size_t end = match(at, next.names[move]);
          if (end == words.npos || end == at) continue;
          const long long after = reached.second + next.moves[move].price;
          is_legal = true;
          if (after > most) {
            complain(end, "the moves pass the least distance, " + std::to_string(most));
            continue;
          }
          const bool is_solved = puzzle.solved(next.states[move]);
          if (is_solved) found[most = after].insert(end);
          const size_t resume = match(end, SEPARATOR);
          if (resume != words.npos) {
            const std::string bytes(hc::bytes_of(next.states[move]));
            long long& least = waiting[resume].emplace(bytes, after).first->second;
            least = std::min(least, after);
          } else if (!is_solved) {
            expect(end, "the separator and another move");
          }
        }
        if (!is_legal && !puzzle.solved(now)) expect(at, "a legal move");
      }
    }
    return found;
  }

  const std::string& words;
  int number;
  State start;
  size_t farthest = 0;
};

// Accepts any shortest list of moves. The jury's answer says how short that is.
Judgement judge(const std::string& input, const std::string& answer, const std::string& output) {
  const std::string expected = words_of(answer), found = words_of(output);
  // Moves that cost nothing could go on for ever, and replaying them takes time.
  if (found.size() > 16 * expected.size() + (4 << 20))
    return {Verdict::WRONG, "the output is far longer than the jury's answer"};
  Places in_expected{0}, in_found{0};
  TextReader in(input);
  try {
    hc::for_each_case(in, [&](int number, const State& start) {
      const std::string place = "case " + std::to_string(number) + ": ";
      AnswerReader jury(expected, number, start), team(found, number, start);
      const Readings known = jury.solved(in_expected, UNKNOWN, LIMIT);
      const long long distance = known.empty() ? UNKNOWN : known.begin()->first;
      in_expected = known.empty() ? jury.unsolved(in_expected) : known.begin()->second;
      if (in_expected.empty())
        throw Judgement{Verdict::FAILED, place + "the jury's answer solves nothing"};

      const Places before = in_found;
      in_found = known.empty() ? team.unsolved(before)
                               : team.solved(before, distance, distance)[distance];
      if (!in_found.empty()) return;
      const std::string complaint = team.complaint;
      Readings better = team.solved(before, UNKNOWN, known.empty() ? LIMIT : distance - 1);
//if bare_one
      better.erase(1);  // That form holds no moves, so it proves nothing.
//end
//if bare_others
      if (!better.count(1)) better.clear();  // Only that form holds moves, which prove it.
//end
      if (distance != 0 && !better.empty())
        throw Judgement{Verdict::FAILED, place + "the output is better than the jury's answer"};
      throw Judgement{Verdict::WRONG, place + complaint};
    });
  } catch (const Refused&) {
    return {Verdict::FAILED, "the input is invalid"};
  } catch (const Judgement& early) {
    return early;
  }
  if (!in_expected.count(expected.size()))
    return {Verdict::FAILED, "the jury's answer goes on after the last case"};
  if (in_found.count(found.size())) return {Verdict::ACCEPTED, "every answer is a shortest one"};
  return {Verdict::WRONG, "after the last answer stands " + excerpt(found, *in_found.rbegin())};
}
