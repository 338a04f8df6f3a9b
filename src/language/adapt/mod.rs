//! The working copy of a solution, and the changes that let it run as its author meant.
//!
//! Adaptations edit spans of a syntax tree, so a string or a comment is never taken for code, and
//! no line changes its number. A parse error only means that less is adapted: the compiler decides
//! the verdict.

pub(crate) mod local_files;
pub(crate) mod paste;
pub(crate) mod source;
pub(crate) mod warning;
