//! The body of each fuzz target. `cargo test` runs the same functions.
//!
//! Not part of the stable API.

mod bytes;
mod differential;
#[cfg(feature = "cli")]
mod handed_in;
mod reader;
mod shrinker;

pub use bytes::decode_case;
pub use differential::differential;
#[cfg(feature = "cli")]
pub use handed_in::handed_in;
pub use reader::reader;
pub use shrinker::shrinker;
