//! The input of a target, as a case.

use arbitrary::{Arbitrary, Unstructured};

use crate::oracle::game::case::Case;

/// The case that `bytes` stand for. Any bytes stand for one, and the text of a case for that case.
pub fn decode_case(bytes: &[u8]) -> Case {
    Case::arbitrary(&mut Unstructured::new(bytes)).expect("decoding is total")
}
