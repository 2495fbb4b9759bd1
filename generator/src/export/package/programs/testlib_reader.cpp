namespace hc {

// The rest of one of testlib's files, byte for byte.
std::string read_all(InStream& stream) {
  std::string text;
  while (!stream.eof()) text += stream.readChar();
  return text;
}

}  // namespace hc
