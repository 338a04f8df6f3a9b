//! What a confined process may reach.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use super::scratch::temporary_folder;
use super::sys;
use crate::error::{Error, Result};
use crate::oracle::pattern::pattern;
use crate::oracle::phrase::phrase;

#[derive(Clone, Debug, Default)]
pub(crate) enum Confinement {
    /// The user trusts the code.
    #[default]
    Off,
    /// The system confines nothing, so a solution only goes without the user's variables.
    EnvironmentOnly,
    /// Solutions and compilers reach only what they are granted.
    Enforced {
        /// The class, the tests and the reports. No grant of a folder round them takes them in.
        /// They are real paths, and sorted, since there may be one for each student.
        private: Arc<[PathBuf]>,
    },
}

impl Confinement {
    /// The home folder and the temporary one are always private.
    pub fn enforced(private: Vec<PathBuf>) -> Self {
        let all = private.into_iter().chain(env::home_dir()).chain([temporary_folder()]);
        let real = BTreeSet::from_iter(all.filter_map(|path| resolved(&path)));
        Self::Enforced { private: real.into_iter().collect() }
    }

    pub fn is_on(&self) -> bool {
        !matches!(self, Self::Off)
    }

    pub fn is_enforced(&self) -> bool {
        matches!(self, Self::Enforced { .. })
    }

    /// An error if a program that failed says that it was denied something, since it may be right.
    pub fn check_for_denial(&self, messages: &str) -> Result<()> {
        // The last two are how sanitizers and .NET fail without their entry in `/proc`, which only
        // the first process of a run has.
        let denial = pattern(
            "(?i)permission denied|operation not permitted|EACCES|AccessDenied\
            |Can't open /proc/|Failed to create CoreCLR",
        );
        match messages.lines().rev().find(|line| denial.is_match(line)) {
            Some(line) if self.is_enforced() => Err(Error::Unable(phrase!(
                "confinement denied the program something ({line}); if you trust it, judge it with --no-confine",
                "격리 때문에 프로그램의 요청이 거부되었습니다({line}). 믿을 수 있는 코드라면 --no-confine으로 채점하세요"
            ))),
            _ => Ok(()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    /// To see the names in a folder.
    List,
    /// To read and to run.
    Read,
    /// To read and write the files that are there already.
    Edit,
    /// To make and remove files too.
    Write,
}

impl Access {
    pub fn to(self, path: impl Into<PathBuf>) -> Grant {
        Grant { path: path.into(), access: self }
    }
}

/// Access to a file, or to all that is below a folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Grant {
    pub path: PathBuf,
    pub access: Access,
}

/// Its real path, or the one that it will have once it is made.
fn resolved(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    let from = |above: &Path| {
        Some(above.canonicalize().ok()?.iter().chain(path.strip_prefix(above).ok()?).collect())
    };
    path.ancestors().find_map(from)
}

/// All that a process with these `grants` may reach, by real paths.
pub(super) fn reach(grants: &[Grant], private: &[PathBuf]) -> Vec<Grant> {
    let mut reach = Vec::new();
    let system = sys::system_grants();
    // A toolchain is often granted twice, and each path takes several calls to resolve.
    for Grant { path, access } in BTreeSet::from_iter(system.iter().chain(grants)) {
        let Ok(real) = path.canonicalize() else { continue };
        match access {
            Access::Read => {
                reach.extend(without(private, &real).into_iter().map(|part| access.to(part)))
            }
            _ => reach.push(access.to(real)),
        }
    }
    // Each rule costs every run a little, so one that another covers is dropped.
    reach.sort();
    reach.dedup_by(|later, earlier| {
        later.access == earlier.access && later.path.starts_with(&earlier.path)
    });
    reach
}

/// The parts of `path` that hold nothing private. What lies inside a private folder, as a virtual
/// environment may, was asked for by its own name, and stays.
fn without(private: &[PathBuf], path: &Path) -> Vec<PathBuf> {
    // In sorted order, what lies in a folder comes straight after it.
    let Err(next) = private.binary_search_by(|hidden| hidden.as_path().cmp(path)) else {
        return Vec::new();
    };
    if !private.get(next).is_some_and(|hidden| hidden.starts_with(path)) {
        return vec![path.to_owned()];
    }
    let entries = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    // Granting a link would grant its target, which may be private.
    entries.filter(|entry| !entry.is_symlink()).flat_map(|entry| without(private, &entry)).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_private_folder_is_cut_out_of_a_grant_round_it() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for name in ["lib/deep", "work/class/venv", "work/tools"] {
            fs::create_dir_all(root.join(name)).unwrap();
        }
        std::os::unix::fs::symlink("work/class", root.join("shortcut")).unwrap();
        let reached = |names: &[&str]| {
            let grants = Vec::from_iter(names.iter().map(|name| Access::Read.to(root.join(name))));
            let reach = reach(&grants, &[root.join("work/class")]);
            let own = reach.iter().flat_map(|grant| grant.path.strip_prefix(&root));
            Vec::from_iter(own.map(|path| path.display().to_string()))
        };
        assert_eq!(reached(&["", "lib/deep", "missing"]), ["lib", "work/tools"]);
        assert_eq!(reached(&["shortcut"]), [""; 0]);
        assert_eq!(reached(&["work/class/venv"]), ["work/class/venv"]);
        assert_eq!(
            resolved(&root.join("shortcut/new/m.csv")),
            Some(root.join("work/class/new/m.csv"))
        );
    }
}
