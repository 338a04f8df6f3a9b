//! A reference oracle for the Snake exercise.
#![allow(dead_code, unused_imports)]
mod board;
mod case;
mod engine;
mod misreading;
mod outcome;
mod phrase;
mod replay;
mod text;

pub use case::{Case, CaseError, Cell, Rotation, Turn};
pub use engine::{Engine, Simulator, solve};
pub use outcome::{Cause, Outcome};
pub use text::ParseError;
