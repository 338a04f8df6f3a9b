//! The body of each fuzz target. `cargo test` runs the same functions.

mod bytes;
mod differential;
mod reader;
mod shrinker;

pub use bytes::decode_case;
pub use differential::Differential;
pub use reader::reader;
pub use shrinker::shrinker;
