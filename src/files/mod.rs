//! The user's files: read within limits, and never lost.

pub(crate) mod archive;
mod archive_names;
pub(crate) mod container;
pub(crate) mod decode;
pub(crate) mod export;
pub(crate) mod folder;
pub(crate) mod fuzz;
pub(crate) mod listing;
pub(crate) mod online_text;
pub(crate) mod read;
pub(crate) mod saves;
pub(crate) mod test_set;
pub(crate) mod write;
pub(crate) mod write_back;
