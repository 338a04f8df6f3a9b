//! The reference oracle for the Snake exercise (Baekjoon problem 3190), with a
//! generator of hard cases and a shrinker.
//!
//! Read a case and play it:
//!
//! ```
//! use snake_oracle::{Case, Cause, solve};
//!
//! let case: Case = "2/3/1 2/2 2/2 1/3/1 D/2 D/3 D".parse()?;
//! let outcome = solve(&case);
//! assert_eq!((outcome.second, outcome.cause), (4, Cause::Tail));
//! # Ok::<(), snake_oracle::ParseError>(())
//! ```
//!
//! Check a solver of your own with one call. A failure is shrunk and diagnosed, and `unwrap`
//! prints it as a report:
//!
//! ```
//! use snake_oracle::{Case, Cause, check, solve};
//!
//! // Stands in for a solver that is one second late whenever the tail is hit.
//! fn mine(case: &Case) -> u32 {
//!     let outcome = solve(case);
//!     outcome.second + u32::from(outcome.cause == Cause::Tail)
//! }
//!
//! let failure = check(mine).unwrap_err();
//! assert_eq!((failure.case().side(), failure.expected(), failure.actual()), (2, 4, Some(5)));
//! assert_eq!(failure.misreadings(), ["tail-leaves-first"]);
//! ```
//!
//! | for | use |
//! |---|---|
//! | a fuzz target | [`Case`]'s [`arbitrary::Arbitrary`], and [`check_case`] |
//! | a saved repro | [`Case::from_repro`], and [`check_case`] |
//! | proptest | `any::<Case>()`, with the feature `proptest` |
//! | `rand` | `rng.random::<Case>()` |
//! | a seed, a count, bounds or a timeout | [`Checker`] |
//! | the right game, second by second | [`states`] |
//! | a search of your own | [`generate`] and [`shrink`] |
//!
//! With `default-features = false`, the command line and its dependencies are left out.

// Each module imports only from those above it.
mod oracle;

#[cfg(feature = "cli")]
mod coverage;

#[cfg(feature = "cli")]
mod error;

#[cfg(feature = "cli")]
mod files;

#[cfg(feature = "cli")]
mod process;

#[cfg(feature = "cli")]
mod language;

#[cfg(feature = "cli")]
mod run;

#[cfg(feature = "cli")]
mod submission;

#[cfg(feature = "cli")]
mod judge;

#[cfg(feature = "cli")]
mod repair;

#[cfg(feature = "cli")]
mod report;

#[cfg(feature = "cli")]
mod session;

#[cfg(feature = "cli")]
mod class;

#[doc(hidden)]
pub mod fuzz;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use oracle::cases::families::Bounds;
pub use oracle::cases::mix::generate;
pub use oracle::check::checker::Checker;
pub use oracle::check::failure::Failure;
pub use oracle::check::{check, check_case};
pub use oracle::game::case::{Case, CaseError, Cell, Rotation, Turn};
pub use oracle::game::engine::{Engine, Simulator, answer, solve};
pub use oracle::game::outcome::{Cause, Outcome};
pub use oracle::game::states::{State, states};
pub use oracle::shrink::shrink;
pub use oracle::text::ParseError;
