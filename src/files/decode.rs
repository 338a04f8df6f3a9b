//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use similar::{Algorithm, DiffTag, capture_diff_slices};

/// The kinds of encoding that compilers tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf8WithBom,
    Utf16,
    Legacy,
}

pub(crate) struct Decoded {
    /// Whatever fits no encoding is U+FFFD, which is never data.
    pub text: String,
    pub encoding: Encoding,
    codec: &'static encoding_rs::Encoding,
}

pub(crate) fn decode(bytes: &[u8]) -> Decoded {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, codec, _) = detector.guess(Some(b"kr"), Utf8Detection::Allow).decode(bytes);
    let encoding = match codec {
        _ if codec == UTF_16LE || codec == UTF_16BE => Encoding::Utf16,
        _ if codec != UTF_8 => Encoding::Legacy,
        _ if encoding_rs::Encoding::for_bom(bytes).is_some() => Encoding::Utf8WithBom,
        _ => Encoding::Utf8,
    };
    Decoded { text: text.into_owned(), encoding, codec }
}

impl Decoded {
    /// `bytes`, from which this was decoded, changed to say `text`. A line that stays keeps its very
    /// bytes, even those that fit no encoding.
    pub fn rewritten(&self, bytes: &[u8], text: &str) -> Vec<u8> {
        let mark = encoding_rs::Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
        let (mark, body) = bytes.split_at(mark);
        let raw_lines = self.raw_lines(body);
        let old: Vec<_> = self.text.split_inclusive('\n').collect();
        let new: Vec<_> = text.split_inclusive('\n').collect();
        let mut file = mark.to_vec();
        for operation in capture_diff_slices(Algorithm::Myers, &old, &new) {
            match raw_lines.get(operation.old_range()) {
                Some(kept) if operation.tag() == DiffTag::Equal => file.extend(kept.concat()),
                _ => file.extend(self.encode(&new[operation.new_range()].concat())),
            }
        }
        file
    }

    fn raw_lines<'a>(&self, body: &'a [u8]) -> Vec<&'a [u8]> {
        let line_feed = self.encode("\n");
        let (mut lines, mut start) = (Vec::new(), 0);
        for (index, unit) in body.chunks(line_feed.len()).enumerate() {
            let end = index * line_feed.len() + unit.len();
            if unit == line_feed || end == body.len() {
                lines.push(&body[start..end]);
                start = end;
            }
        }
        lines
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        // `encoding_rs` reads UTF-16, but does not write it.
        if self.codec == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.codec == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.codec.encode(text).0.into_owned()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encodings_are_recognised() {
        let text = "반례\n2\n0\n1\n1 D\n";
        let utf16 = |unit: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
        };
        for (bytes, encoding) in [
            (text.as_bytes().to_vec(), Encoding::Utf8),
            (format!("\u{feff}{text}").into_bytes(), Encoding::Utf8WithBom),
            (encoding_rs::EUC_KR.encode(text).0.into_owned(), Encoding::Legacy),
            (utf16(u16::to_le_bytes), Encoding::Utf16),
            (utf16(u16::to_be_bytes), Encoding::Utf16),
        ] {
            let decoded = decode(&bytes);
            assert_eq!((&*decoded.text, decoded.encoding), (text, encoding));
            let changed = decode(&decoded.rewritten(&bytes, "뱀의 반례\n2\n"));
            assert_eq!((&*changed.text, changed.encoding), ("뱀의 반례\n2\n", encoding));
        }
        assert_eq!(decode(b"a\0b\0cdef").encoding, Encoding::Utf8);
        assert_eq!(decode(b"# d\xe9j\xe0 vu\n").text, "# déjà vu\n");
    }
}
