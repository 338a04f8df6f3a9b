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
//! Test your own solver against it, and shrink the first case that it gets wrong:
//!
//! ```
//! use snake_oracle::{Case, Cause, generate, shrink, solve};
//!
//! // Stands in for a solver that is one second late whenever the tail is hit.
//! fn mine(case: &Case) -> u32 {
//!     let outcome = solve(case);
//!     outcome.second + u32::from(outcome.cause == Cause::Tail)
//! }
//!
//! let is_wrong = |case: &Case| mine(case) != solve(case).second;
//! let found = (0..1000).map(|index| generate(0, index)).find(is_wrong).unwrap();
//! let smallest = shrink(&found, is_wrong).unwrap();
//! assert_eq!((smallest.side(), solve(&smallest).second), (2, 4));
//! ```
//!
//! [`Case`] also implements [`arbitrary::Arbitrary`], for fuzz targets of your own.
//! With `default-features = false`, the command line and its dependencies are left out.

// Without the command line, the parts that only it calls are unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// The game. Each layer imports only from those above it.
mod board;
mod case;
mod engine;
mod misreading;
mod outcome;
mod phrase;
mod replay;
mod text;

// Search: pure functions from cases and predicates to values.
mod crosscheck;
#[cfg(feature = "cli")]
mod diagnose;
mod enumerate;
mod generate;
mod parallel;
mod shrink;
mod walk;

// Effects: files and processes.
#[cfg(feature = "cli")]
mod corpus;
#[cfg(feature = "cli")]
mod error;
#[cfg(feature = "cli")]
mod export;
#[cfg(feature = "cli")]
mod files;
#[doc(hidden)]
pub mod fuzz;
#[cfg(feature = "cli")]
mod language;
#[cfg(feature = "cli")]
mod process;
mod repro;
#[cfg(feature = "cli")]
mod verify;
#[cfg(feature = "cli")]
mod warning;

// Presentation.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod report;

pub use case::{Case, CaseError, Cell, Rotation, Turn};
pub use engine::{Engine, Simulator, solve};
pub use generate::generate;
pub use outcome::{Cause, Outcome};
pub use shrink::shrink;
pub use text::ParseError;
