//! What is to be judged.

use std::path::PathBuf;

use crate::files::listing::ListedFile;
use crate::phrase::Phrase;

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    File {
        file: ListedFile,
        /// Whether the files beside it are by the same author.
        has_own_folder: bool,
    },
    Command(String),
    /// A student's entry that holds nothing to judge, and why.
    Nothing(PathBuf, Phrase),
}

impl Subject {
    pub fn name(&self) -> String {
        match self {
            Self::File { file, .. } => file.name(),
            Self::Command(line) => line.clone(),
            Self::Nothing(path, _) => path.display().to_string(),
        }
    }

    /// Where its other files may be.
    pub fn folder(&self) -> Option<PathBuf> {
        match self {
            Self::File { file, has_own_folder: true } => {
                std::path::absolute(&file.real).ok().map(|path| path.with_file_name(""))
            }
            _ => None,
        }
    }
}

/// One row of a class's table.
pub(crate) struct Submission {
    pub student: Option<String>,
    /// The likeliest first. There is at least one.
    pub subjects: Vec<Subject>,
}

impl Submission {
    pub fn alone(subject: Subject) -> Self {
        Self { student: None, subjects: vec![subject] }
    }

    pub fn name(&self) -> String {
        self.student.clone().unwrap_or_else(|| self.subjects[0].name())
    }
}
