// Accepts an output that has the words of the answer, however they are spaced.
#include "testlib.h"

int main(int count, char** arguments) {
  registerTestlibCmd(count, arguments);
  for (int number = 1; !ans.seekEof(); number++) {
    const std::string expected = ans.readToken();
    if (ouf.seekEof() || ouf.readToken() != expected)
      quitf(_wa, "word %d is not %s", number, compress(expected).c_str());
  }
  if (!ouf.seekEof()) quitf(_wa, "the output goes on after the last answer");
  quitf(_ok, "the words are the jury's");
}
