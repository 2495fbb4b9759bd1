int main(int count, char** arguments) {
  registerValidation(count, arguments);
  // The samples, and tests that several subtasks share, are in groups that bound nothing.
  const std::vector<std::string> subtasks = {@SUBTASKS@};
  std::string group = ::validator.group();
  if (!std::count(subtasks.begin(), subtasks.end(), group)) group.clear();
  const std::string complaint = hc::complaint(hc::read_all(inf), group);
  ensuref(complaint.empty(), "%s", complaint.c_str());
  inf.readEof();
}
