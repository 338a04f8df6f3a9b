//! Bytes to text, in the encodings that Korean editors and shells save.

use std::borrow::Cow;

use encoding_rs::{EUC_KR, UTF_8, UTF_16BE, UTF_16LE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf8WithBom,
    Utf16,
    Cp949,
}

/// Decodes `bytes`. Whatever fits no encoding becomes U+FFFD, which is never data.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, Encoding) {
    let (decoder, encoding) = match encoding_rs::Encoding::for_bom(bytes) {
        Some((decoder, _)) if decoder == UTF_8 => (UTF_8, Encoding::Utf8WithBom),
        Some((decoder, _)) => (decoder, Encoding::Utf16),
        None if looks_like_utf16(bytes, 1) => (UTF_16LE, Encoding::Utf16),
        None if looks_like_utf16(bytes, 0) => (UTF_16BE, Encoding::Utf16),
        None if std::str::from_utf8(bytes).is_ok() => (UTF_8, Encoding::Utf8),
        None => (EUC_KR, Encoding::Cp949),
    };
    (decoder.decode_with_bom_removal(bytes).0, encoding)
}

/// Mostly ASCII text in UTF-16 has a zero in most of its high bytes.
fn looks_like_utf16(bytes: &[u8], high_byte: usize) -> bool {
    let zeros = bytes.chunks_exact(2).filter(|unit| unit[high_byte] == 0).count();
    zeros > bytes.len() / 4
}
