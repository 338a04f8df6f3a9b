//! The body of each fuzz target, and what the benchmarks need besides the library.
//!
//! Not part of the stable API.

mod differential;
mod reader;
mod shrinker;

pub use differential::{Differential, Engines, Target};
pub use reader::reader;
pub use shrinker::shrinker;

#[cfg(feature = "cli")]
pub use crate::files::fuzz::handed_in;
pub use crate::oracle::cases::arbitrary::decode_case;
pub use crate::oracle::shrink::{PassStats, shrink_without};
