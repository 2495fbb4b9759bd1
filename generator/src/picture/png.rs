//! PNG files whose bytes depend on the pixels alone.
//!
//! No compression crate promises the same output in its next version, and a set must have the same
//! bytes however hardcase was built. Our pictures are mostly flat colour, so runs of one pixel in
//! deflate's fixed code (RFC 1951, section 3.2.6) are compression enough.

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// Eight bits a channel, red, green and blue, and the default compression, filters and order.
const PIXEL_FORMAT: [u8; 5] = [8, 2, 0, 0, 0];
/// The filter that subtracts the row above, which turns a repeated row into zeros.
const FILTER_UP: u8 = 2;
/// Deflate with a window of 32 KiB, and the check bits for that.
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
/// A run repeats the bytes one pixel back.
const PIXEL: usize = 3;
const SHORTEST_RUN: usize = 3;
const LONGEST_RUN: usize = 258;
const END_OF_BLOCK: u32 = 256;

/// The file of a picture with these pixels, row by row.
pub(super) fn encode(width: usize, height: usize, pixels: &[[u8; 3]]) -> Vec<u8> {
    let mut filtered = Vec::new();
    let mut above = &vec![0; width * PIXEL][..];
    for row in pixels.as_flattened().chunks(width * PIXEL) {
        filtered.push(FILTER_UP);
        filtered.extend(row.iter().zip(above).map(|(byte, above)| byte.wrapping_sub(*above)));
        above = row;
    }
    let size = [width, height].map(|side| (side as u32).to_be_bytes());
    let header = [size.as_flattened(), &PIXEL_FORMAT].concat();
    let data = [&ZLIB_HEADER[..], &deflate(&filtered), &adler32(&filtered).to_be_bytes()].concat();

    let mut file = SIGNATURE.to_vec();
    for (kind, body) in [(b"IHDR", header), (b"IDAT", data), (b"IEND", Vec::new())] {
        let checked = [kind, &body[..]].concat();
        let mut crc = flate2::Crc::new();
        crc.update(&checked);
        file.extend((body.len() as u32).to_be_bytes());
        file.extend(checked);
        file.extend(crc.sum().to_be_bytes());
    }
    file
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut out = Bits::default();
    // The last block, in the fixed code.
    out.number(0b011, 3);
    let mut at = 0;
    while at < bytes.len() {
        let repeats = |&next: &usize| at >= PIXEL && bytes[next] == bytes[next - PIXEL];
        let run = (at..bytes.len()).take(LONGEST_RUN).take_while(repeats).count();
        if run < SHORTEST_RUN {
            out.symbol(bytes[at].into());
            at += 1;
        } else {
            out.run(run);
            at += run;
        }
    }
    out.symbol(END_OF_BLOCK);
    out.bytes
}

fn adler32(bytes: &[u8]) -> u32 {
    const MODULUS: u32 = 65_521;
    let (low, high) = bytes.iter().fold((1, 0), |(low, high), &byte| {
        let low = (low + u32::from(byte)) % MODULUS;
        (low, (high + low) % MODULUS)
    });
    high << 16 | low
}

#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    count: usize,
}

impl Bits {
    /// Writes the lowest bit first.
    fn number(&mut self, value: u32, width: u32) {
        for bit in 0..width {
            self.bytes.resize(self.count / 8 + 1, 0);
            self.bytes[self.count / 8] |= (value >> bit & 1) as u8 * (1 << (self.count % 8));
            self.count += 1;
        }
    }

    /// Writes the highest bit first.
    fn code(&mut self, code: u32, width: u32) {
        self.number(code.reverse_bits() >> (32 - width), width);
    }

    /// A byte, the end of the block, or a class of lengths, by the RFC's table.
    fn symbol(&mut self, symbol: u32) {
        match symbol {
            0..144 => self.code(0b0011_0000 + symbol, 8),
            144..256 => self.code(0b1_1001_0000 + (symbol - 144), 9),
            256..280 => self.code(symbol - 256, 7),
            _ => self.code(0b1100_0000 + (symbol - 280), 8),
        }
    }

    fn run(&mut self, length: usize) {
        if length == LONGEST_RUN {
            self.symbol(285);
        } else {
            // After the first eight lengths, each four classes have one more extra bit.
            let excess = (length - SHORTEST_RUN) as u32;
            let extra = excess.max(4).ilog2() - 2;
            self.symbol(END_OF_BLOCK + 1 + 4 * extra + (excess >> extra));
            self.number(excess, extra);
        }
        // The distances up to four have a code each, from 0.
        self.code(PIXEL as u32 - 1, 5);
    }
}

#[cfg(test)]
mod tests {
    /// Another implementation reads back runs of every length, and every byte.
    #[test]
    fn a_decoder_gets_the_same_pixels() {
        let runs = (0..=255).flat_map(|shade: u8| {
            vec![[shade / 2, shade / 3, shade]; usize::from(shade) % 100 + 1]
        });
        let pixels: Vec<_> = runs.collect();
        for width in [1, 97, pixels.len()] {
            let height = pixels.len() / width;
            let pixels = &pixels[..width * height];
            let file = std::io::Cursor::new(super::encode(width, height, pixels));
            let mut reader = png::Decoder::new(file).read_info().unwrap();
            let mut read = vec![0; pixels.len() * 3];
            assert_eq!(reader.next_frame(&mut read).unwrap().width as usize, width);
            reader.finish().unwrap();
            assert!(read == pixels.as_flattened());
        }
    }
}
