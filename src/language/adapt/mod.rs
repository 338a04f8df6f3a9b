//! The working copy of a solution, and the changes that let it run as its author meant.

pub(crate) mod local_files;
pub(crate) mod paste;
pub(crate) mod source;
pub(crate) mod warning;
