int main(int count, char** arguments) {
  registerTestlibCmd(count, arguments);
  const hc::Judgement judgement = hc::judge(hc::read_all(inf), hc::read_all(ans), hc::read_all(ouf));
  if (judgement.verdict == hc::Verdict::FAILED) quitf(_fail, "%s", judgement.message.c_str());
  quitf(judgement.verdict == hc::Verdict::ACCEPTED ? _ok : _wa, "%s", judgement.message.c_str());
}
