//! Repro folders: written whole or not at all, and never over a different one.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::atomic::{rename, replace_file};
use super::digest::digest;
use crate::oracle::game::case::Case;

pub(crate) const INPUT_FILE: &str = "repro.in";

pub(crate) struct Repro<'a> {
    /// The kind of failure. It starts the folder's name.
    pub label: &'a str,
    /// To be played in order. The last is the one that fails.
    pub games: &'a [Case],
    pub answers: &'a [u32],
    pub original: &'a Case,
}

impl Repro<'_> {
    /// Saves a folder below `parent` and returns it. `extras` makes the report and
    /// any other files, given the path that `repro.in` will have.
    pub fn save(
        &self,
        parent: &Path,
        extras: impl Fn(&Path) -> Vec<(&'static str, String)>,
    ) -> io::Result<PathBuf> {
        let input = text_of(self.games);
        let name = format!("{}-{}", self.label, &digest([input.as_bytes()])[..8]);
        fs::create_dir_all(parent)?;
        let mut copy = 1;
        loop {
            let folder =
                parent.join(if copy == 1 { name.clone() } else { format!("{name}-{copy}") });
            if fs::read(folder.join(INPUT_FILE)).is_ok_and(|stored| stored == input.as_bytes()) {
                // The same repro again. Its report may be for an older program, or in another language.
                for (name, contents) in extras(&folder.join(INPUT_FILE)) {
                    replace_file(&folder.join(name), |file| file.write_all(contents.as_bytes()))?;
                }
                return Ok(folder);
            }
            if folder.symlink_metadata().is_ok() {
                copy += 1;
                continue;
            }
            let draft = tempfile::Builder::new().prefix(".draft-").tempdir_in(parent)?;
            let files = [
                (INPUT_FILE, input.clone()),
                ("repro.out", self.answers.iter().map(|answer| format!("{answer}\n")).collect()),
                ("original.in", self.original.to_string()),
            ];
            for (name, contents) in files.into_iter().chain(extras(&folder.join(INPUT_FILE))) {
                fs::write(draft.path().join(name), contents)?;
            }
            match rename(draft.path(), &folder) {
                Ok(()) => return Ok(folder),
                // Another run took the name first.
                Err(_) if folder.exists() => {}
                Err(error) => return Err(error),
            }
        }
    }
}

/// Canonical text, one game after another.
fn text_of(games: &[Case]) -> String {
    games.iter().map(Case::to_string).collect()
}

/// Games as a report shows them: one as it is fed to a solution, and several one to a line.
pub(crate) fn shown_games(games: &[Case]) -> String {
    const MOST_SHOWN: usize = 5;
    if let [case] = games {
        return case.to_string();
    }
    let hidden = games.len().saturating_sub(MOST_SHOWN);
    let lines: String = games[hidden..].iter().map(|game| format!("{game:?}\n")).collect();
    if hidden == 0 { lines } else { format!("… (+{hidden})\n{lines}") }
}

/// Whether `inputs` are just one saved repro. That is replayed, and not shrunk and saved again.
pub(crate) fn is_saved_repro(inputs: &[PathBuf]) -> bool {
    matches!(inputs, [input] if input.ends_with(INPUT_FILE))
}

/// The command that builds a fuzz target from today's code, and plays the repro at `input` on it.
pub(crate) fn fuzz_command(target: &str, input: &Path) -> String {
    let words = ["cargo", "fuzz", "run", "-s", "none", target, &input.to_string_lossy()];
    shlex::try_join(words).expect("a path holds no NUL")
}

#[cfg(test)]
mod tests {
    use std::cell::OnceCell;

    use super::*;

    #[test]
    fn the_same_repro_is_reused_and_a_different_one_is_never_overwritten() {
        let parent = tempfile::tempdir().unwrap();
        let case = "2/0/1/1 L".parse().unwrap();
        let repro = Repro {
            label: "wa",
            games: std::slice::from_ref(&case),
            answers: &[2],
            original: &case,
        };
        let save = || {
            repro
                .save(parent.path(), |input| vec![("report.txt", input.display().to_string())])
                .unwrap()
        };

        let first = save();
        assert_eq!(save(), first);
        assert_eq!(first.file_name().unwrap().len(), "wa-12345678".len());
        assert_eq!(fs::read_to_string(first.join(INPUT_FILE)).unwrap(), "2\n0\n1\n1 L\n");
        assert_eq!(fs::read_to_string(first.join("repro.out")).unwrap(), "2\n");

        fs::write(first.join(INPUT_FILE), "edited").unwrap();
        let second = save();
        assert_eq!(fs::read_to_string(first.join(INPUT_FILE)).unwrap(), "edited");
        assert_eq!(
            Path::new(&fs::read_to_string(second.join("report.txt")).unwrap()),
            second.join(INPUT_FILE)
        );
        assert_eq!(second.to_str().unwrap(), format!("{}-2", first.display()));
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_name_that_another_run_takes_meanwhile_is_left_to_it() {
        let (parent, games) = (tempfile::tempdir().unwrap(), ["2/0/1/1 L".parse().unwrap()]);
        let repro = Repro { label: "wa", games: &games, answers: &[2], original: &games[0] };
        let theirs = OnceCell::new();
        let saved = repro.save(parent.path(), |input| {
            theirs.get_or_init(|| {
                fs::create_dir(input.parent().unwrap()).unwrap();
                fs::write(input, "theirs").unwrap();
                input.to_owned()
            });
            Vec::new()
        });
        assert_eq!(fs::read_to_string(theirs.get().unwrap()).unwrap(), "theirs");
        assert!(saved.unwrap().to_str().unwrap().ends_with("-2"));
    }

    #[test]
    fn only_one_file_called_repro_in_is_a_saved_repro() {
        let is_one =
            |paths: &[&str]| is_saved_repro(&Vec::from_iter(paths.iter().map(PathBuf::from)));
        assert!(is_one(&["a/repro.in"]));
        assert!(!is_one(&["a/my-repro.in"]) && !is_one(&["a/repro.in", "b/repro.in"]));
    }

    #[test]
    fn the_fuzz_command_quotes_its_path() {
        assert_eq!(fuzz_command("t", Path::new("a b")), "cargo fuzz run -s none t 'a b'");
    }
}
