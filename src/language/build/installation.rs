//! Which files belong with a program, and so must be readable when it runs confined.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// The folders of an installation that hold code. Its prefix is not given whole, since that may be
/// the home folder, or a project with a virtual environment in it. `Cellar` is Homebrew's.
const PARTS: [&str; 6] = ["bin", "lib", "lib64", "libexec", "include", "Cellar"];

/// `path`, and each installation that it lies in, by its own name or behind links.
pub(crate) fn with_installation(path: &Path) -> Vec<PathBuf> {
    let mut files = vec![path.to_owned()];
    files.extend(installations_round(path));
    files.extend(path.canonicalize().iter().flat_map(|real| installations_round(real)));
    files
}

pub(crate) fn installations_round(path: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for folder in path.ancestors() {
        let (Some(prefix), Some(name)) = (folder.parent(), folder.file_name()) else { continue };
        if name == "shims" {
            // A version manager keeps its scripts and its versions beside them.
            files.push(prefix.to_owned());
        } else if PARTS.iter().any(|part| name == *part) && prefix.join("bin").is_dir() {
            files.extend(PARTS.map(|part| prefix.join(part)));
        }
    }
    files
}

/// `folder`, and what the links in it lead to. Distributions keep a tool's settings in `/etc` that way.
pub(crate) fn with_linked_files(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).into_iter().flatten();
    let links = entries.filter(|entry| entry.path_is_symlink());
    links.map(walkdir::DirEntry::into_path).chain([folder.to_owned()]).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn an_installation_is_its_code_and_not_all_that_lies_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        for name in ["env/bin", "env/lib/jvm/bin", "env/marks", "var/lib/tool", "pyenv/shims"] {
            fs::create_dir_all(root.join(name)).unwrap();
        }
        std::os::unix::fs::symlink("env/lib/jvm/bin", root.join("java")).unwrap();
        let gives = |tool: &str, file: &str| {
            with_installation(&root.join(tool)).iter().any(|path| root.join(file).starts_with(path))
        };
        assert!(gives("env/bin/python", "env/lib/os.py"));
        assert!(gives("java", "env/lib/libz.so"));
        assert!(gives("pyenv/shims/ruby", "pyenv/versions/3"));
        assert!(!gives("env/bin/python", "env/marks/a.csv"));
        assert!(!gives("var/lib/tool/cc", "var/lib/database"));
    }
}
