//! Bytes to lines: encodings, line ends, and the bound on a line's length.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

const LONGEST_LINE: usize = 1 << 20;

type Source<'a> = Box<dyn Read + Send + 'a>;

/// Splits a stream at `\n`, `\r\n` or `\r`, as UTF-8.
pub(crate) struct Lines<'a> {
    source: BufReader<Source<'a>>,
    sniffed: bool,
    after_return: bool,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(source: impl Read + Send + 'a) -> Self {
        let source = BufReader::with_capacity(0, Box::new(source) as Source<'a>);
        Self { source, sniffed: false, after_return: false }
    }

    /// Whether more than blanks can be had without waiting for the source.
    pub(crate) fn has_buffered(&self) -> bool {
        !self.source.buffer().trim_ascii_start().is_empty()
    }

    /// Replaces `line` with the next one, less its end. Returns false when there is none.
    pub(crate) fn read(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        if !self.sniffed {
            self.sniff()?;
        }
        line.clear();
        loop {
            let chunk = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                chunk => chunk?,
            };
            if chunk.is_empty() {
                return Ok(!line.is_empty());
            }
            if std::mem::take(&mut self.after_return) && chunk[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = chunk.iter().position(|&byte| byte == b'\n' || byte == b'\r');
            let length = end.unwrap_or(chunk.len());
            if line.len() + length > LONGEST_LINE {
                return Err(io::Error::other("this line is longer than the limit of 1 MiB"));
            }
            line.extend_from_slice(&chunk[..length]);
            if let Some(end) = end {
                self.after_return = chunk[end] == b'\r';
                self.source.consume(end + 1);
                return Ok(true);
            }
            self.source.consume(length);
        }
    }

    /// Puts a decoder in front of the source if its first bytes call for one.
    fn sniff(&mut self) -> io::Result<()> {
        self.sniffed = true;
        let mut raw = std::mem::replace(self.source.get_mut(), Box::new(io::empty()));
        let mut head = Vec::new();
        raw.by_ref().take(4).read_to_end(&mut head)?;
        let encoding = match head[..] {
            [0xFF, 0xFE, 0, 0] | [0, 0, 0xFE, 0xFF] => {
                return Err(io::Error::other("this is UTF-32; save it as UTF-8"));
            }
            [b'P', b'K', 3, 4] => {
                return Err(io::Error::other(
                    "this is a zip file or a spreadsheet, not text; unpack it or export it as CSV",
                ));
            }
            [0xFF, 0xFE, ..] | [1..=127, 0, ..] => Some(UTF_16LE),
            [0xFE, 0xFF, ..] | [0, 1..=127, ..] => Some(UTF_16BE),
            _ => None,
        };
        let mark = if head.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        let whole = io::Cursor::new(head.split_off(mark)).chain(raw);
        let decoded: Source<'a> = match encoding {
            Some(_) => {
                let mut builder = DecodeReaderBytesBuilder::new();
                Box::new(builder.encoding(encoding).strip_bom(true).build(whole))
            }
            None => Box::new(whole),
        };
        self.source = BufReader::with_capacity(1 << 16, decoded);
        Ok(())
    }
}
