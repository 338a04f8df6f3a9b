//! The body of each fuzz target. `cargo test` runs the same functions.
//!
//! Not part of the stable API.

mod bytes;
mod differential;
mod reader;
mod shrinker;

pub use bytes::decode_case;
pub use differential::differential;
pub use reader::reader;
pub use shrinker::shrinker;
