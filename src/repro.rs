//! Repro folders: written whole or not at all, and never over a different one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::case::Case;
use crate::crosscheck::{self, Attempt, Checker, Divergence};
use crate::engine::Engine;
use crate::misreading::Misreading;
use crate::shrink::size;

pub(crate) const INPUT_FILE: &str = "repro.in";

pub(crate) struct Repro<'a> {
    /// The kind of failure. It starts the folder's name.
    pub label: &'a str,
    pub minimal: &'a Case,
    pub answer: u32,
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
        let input = self.minimal.to_string();
        let name = format!("{}-{}", self.label, &digest([input.as_bytes()])[..8]);
        fs::create_dir_all(parent)?;
        let mut copy = 1;
        loop {
            let folder =
                parent.join(if copy == 1 { name.clone() } else { format!("{name}-{copy}") });
            if fs::read(folder.join(INPUT_FILE)).is_ok_and(|stored| stored == input.as_bytes()) {
                // The same repro again. Its report may be for an older program, or in another language.
                for (name, contents) in extras(&folder.join(INPUT_FILE)) {
                    replace_file(&folder.join(name), contents.as_bytes())?;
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
                ("repro.out", format!("{}\n", self.answer)),
                ("original.in", self.original.to_string()),
            ];
            for (name, contents) in files.into_iter().chain(extras(&folder.join(INPUT_FILE))) {
                fs::write(draft.path().join(name), contents)?;
            }
            match fs::rename(draft.path(), &folder) {
                Ok(()) => return Ok(folder),
                // Another run took the name first.
                Err(_) if folder.exists() => {}
                Err(error) => return Err(error),
            }
        }
    }
}

/// Writes `path` in one step, so that a full disk leaves the old file as it was.
pub(crate) fn replace_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Unlike a plain temporary file, this one gets ordinary permissions.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(contents)?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// SHA-256 in hexadecimal. Each part's length is hashed too, so parts cannot run together.
pub(crate) fn digest<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Shrinks a divergence and saves it. Returns the minimal divergence and its folder.
pub(crate) fn save_divergence(
    found: &Divergence,
    plant: Option<Misreading>,
    parent: &Path,
) -> io::Result<(Divergence, PathBuf)> {
    // A fuzzer may kill a slow shrink, so the case goes to disk first.
    fs::create_dir_all(parent)?;
    let unshrunk =
        tempfile::Builder::new().prefix("unshrunk-").suffix(".in").tempfile_in(parent)?;
    fs::write(&unshrunk, found.case.to_string())?;

    let minimal = crosscheck::minimise(found, || Checker::new(plant));
    let answer = match &minimal.reference {
        Ok(outcome) => outcome.second,
        Err(_) => Engine::Fast.play(&minimal.case).second,
    };
    let label = minimal.engine.replace(' ', "-");
    let repro = Repro { label: &label, minimal: &minimal.case, answer, original: &found.case };
    let saved = repro.save(parent, |input| {
        let replay = crosscheck_command(input, plant);
        let (engine, size) = (&minimal.engine, size(&minimal.case));
        let [reference, actual] = [&minimal.reference, &minimal.actual].map(describe);
        let report = format!(
            "{engine} disagrees with naive on a case of size {size}.\n\n\
             naive: {reference}\n{engine}: {actual}\n\nReplay: {replay}\n"
        );
        vec![("report.txt", report)]
    });
    if saved.is_err() {
        unshrunk.keep()?;
    }
    Ok((minimal, saved?))
}

pub(crate) fn crosscheck_command(input: &Path, plant: Option<Misreading>) -> String {
    let input = input.to_string_lossy();
    let mut words = vec!["snake-oracle", "crosscheck", "--cases", "0", "--tests", &input];
    words.extend(plant.into_iter().flat_map(|plant| ["--plant", plant.name()]));
    shlex::try_join(words).expect("a path holds no NUL")
}

pub(crate) fn describe(attempt: &Attempt) -> String {
    match attempt {
        Ok(outcome) => {
            let body: Vec<_> = outcome.body.iter().map(ToString::to_string).collect();
            let (second, cause, head, eaten) =
                (outcome.second, outcome.cause, outcome.head, outcome.apples_eaten);
            format!(
                "second={second} cause={cause:?} head={head} apples_eaten={eaten} body={}",
                body.concat()
            )
        }
        Err(message) => format!("panic: {message}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_repro_is_reused_and_a_different_one_is_never_overwritten() {
        let parent = tempfile::tempdir().unwrap();
        let case = "2/0/1/1 L".parse().unwrap();
        let repro = Repro { label: "wa", minimal: &case, answer: 2, original: &case };
        let save = || {
            repro
                .save(parent.path(), |input| vec![("report.txt", input.display().to_string())])
                .unwrap()
        };

        let first = save();
        assert_eq!(save(), first);
        assert_eq!(fs::read_to_string(first.join("repro.out")).unwrap(), "2\n");

        fs::write(first.join(INPUT_FILE), "edited").unwrap();
        let second = save();
        assert_eq!(fs::read_to_string(first.join(INPUT_FILE)).unwrap(), "edited");
        assert_eq!(
            Path::new(&fs::read_to_string(second.join("report.txt")).unwrap()),
            second.join(INPUT_FILE)
        );
        assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 2);
    }
}
