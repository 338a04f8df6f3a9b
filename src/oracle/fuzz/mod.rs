//! The body of each fuzz target. `cargo test` runs the same functions.

mod differential;
mod reader;
mod shrinker;

pub use differential::{Differential, Engines, Target};
pub use reader::reader;
pub use shrinker::shrinker;

pub use crate::oracle::cases::arbitrary::decode_case;
pub use crate::oracle::shrink::{PassStats, shrink_without};
