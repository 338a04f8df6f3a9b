//! What is to be judged.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::attempts::Attempts;
use super::entry::Person;
use super::layout::Naming;
use crate::files::folder::{Folder, Owner};
use crate::files::listing::ListedFile;
use crate::oracle::phrase::Phrase;

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    File {
        file: ListedFile,
        /// Whose the files beside it are. `None` if they are known to be somebody else's.
        neighbours: Option<Owner>,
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

    /// Its name with no folder, and with nothing that a course system put before it.
    pub fn own_name(&self) -> String {
        let path = match self {
            Self::File { file, .. } => &file.real,
            Self::Nothing(path, _) => path,
            Self::Command(line) => return line.clone(),
        };
        path.file_name().unwrap_or_default().to_string_lossy().nfc().collect()
    }

    pub fn shown_path(&self) -> Option<&Path> {
        match self {
            Self::File { file, .. } => Some(&file.shown),
            Self::Command(_) | Self::Nothing(..) => None,
        }
    }

    /// Its path, if it is a file that an editor can save.
    pub fn saved_path(&self) -> Option<&Path> {
        match self {
            Self::File { file, .. } if file.shown == file.real && file.real.is_file() => {
                Some(&file.real)
            }
            _ => None,
        }
    }

    /// Where its other files may be.
    pub fn folder(&self) -> Option<Folder> {
        let Self::File { file, neighbours } = self else { return None };
        let path = std::path::absolute(&file.real).ok()?.with_file_name("");
        Some(Folder { path, owner: (*neighbours)? })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Student {
    /// Their entry's name, or for flat files their name and id.
    pub label: String,
    pub person: Person,
    pub attempts: Attempts,
    /// What says that these files are one person's. A plain folder may be a whole section.
    pub naming: Naming,
}

impl Student {
    /// What a teacher calls them.
    pub fn name(&self) -> &str {
        self.person.name.as_ref().unwrap_or(&self.label)
    }
}

/// One row of a class's table.
pub(crate) struct Submission {
    pub student: Option<Student>,
    /// The programs that may count. There is at least one, and only a student has more.
    pub subjects: Vec<Subject>,
    /// The `--student-pattern` that would take them for several people's, if they may be.
    pub section_pattern: Option<String>,
}

impl Submission {
    pub fn alone(subject: Subject) -> Self {
        Self { student: None, subjects: vec![subject], section_pattern: None }
    }

    pub fn name(&self) -> String {
        match &self.student {
            Some(student) => student.label.clone(),
            None => self.subjects[0].name(),
        }
    }
}
