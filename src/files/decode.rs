//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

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
    /// `text` in the same encoding, but for UTF-16, which becomes UTF-8.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mark = if self.encoding == Encoding::Utf8WithBom { "\u{feff}" } else { "" };
        self.codec.encode(&format!("{mark}{text}")).0.into_owned()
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
            assert_eq!(decoded.encode(text) == bytes, encoding != Encoding::Utf16);
        }
        assert_eq!(decode(b"a\0b\0cdef").encoding, Encoding::Utf8);
        assert_eq!(decode(b"# d\xe9j\xe0 vu\n").text, "# déjà vu\n");
    }
}
