//! Positions in a text.

use std::ops::Range;

/// A stretch of text, in bytes, end exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.range()]
    }

    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn overlaps(self, other: Span) -> bool {
        self.start < other.end && other.start < self.end
    }
}

/// Converts byte offsets to code-point offsets in constant time.
pub struct CodePoints<'a> {
    bytes: &'a [u8],
    before_chunk: Vec<usize>,
}

const CHUNK: usize = 128;

impl<'a> CodePoints<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut before_chunk = vec![0];
        let mut total = 0;
        for chunk in text.as_bytes().chunks(CHUNK) {
            total += count_starts(chunk);
            before_chunk.push(total);
        }
        Self { bytes: text.as_bytes(), before_chunk }
    }

    pub fn at(&self, byte: usize) -> usize {
        let byte = byte.min(self.bytes.len());
        self.before_chunk[byte / CHUNK] + count_starts(&self.bytes[byte - byte % CHUNK..byte])
    }
}

fn count_starts(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_code_points_across_chunks() {
        let text = "Zoë’s 🎉 ".repeat(60);
        let points = CodePoints::new(&text);
        for (count, (byte, _)) in text.char_indices().enumerate() {
            assert_eq!(points.at(byte), count);
        }
        assert_eq!(points.at(text.len()), text.chars().count());
    }
}
