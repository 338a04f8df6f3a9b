//! What users hand in: their files, and whose programs those hold.

pub(crate) mod files;
pub(crate) mod submission;
