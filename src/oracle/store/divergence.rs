//! The repro of two engines that disagree.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::repro::Repro;
use crate::oracle::differential::{self, Attempt, Crosschecker, Divergence};
use crate::oracle::game::engine::Engine;
use crate::oracle::game::size::size;
use crate::oracle::plant::Plant;

/// Shrinks a divergence and saves it. Returns the minimal divergence and its folder.
pub(crate) fn save_divergence(
    found: &Divergence,
    plant: Option<Plant>,
    parent: &Path,
) -> io::Result<(Divergence, PathBuf)> {
    // A fuzzer may kill a slow shrink, so the case goes to disk first.
    fs::create_dir_all(parent)?;
    let unshrunk =
        tempfile::Builder::new().prefix("unshrunk-").suffix(".in").tempfile_in(parent)?;
    fs::write(&unshrunk, found.case.to_string())?;

    let minimal = differential::minimise(found, || Crosschecker::new(plant));
    let answer = match &minimal.reference {
        Ok(outcome) => outcome.second,
        Err(_) => Engine::Fast.play(&minimal.case).second,
    };
    let label = minimal.engine.replace(' ', "-");
    let repro = Repro { label: &label, minimal: &minimal.case, answer, original: &found.case };
    let saved = repro.save(parent, |input| {
        let words = crosscheck_words(input, plant);
        let replay =
            shlex::try_join(words.iter().map(String::as_str)).expect("a path holds no NUL");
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

/// The command that replays a divergence.
pub(crate) fn crosscheck_words(input: &Path, plant: Option<Plant>) -> Vec<String> {
    let input = input.to_string_lossy();
    let mut words = vec!["snake-oracle", "crosscheck", "--cases", "0", "--tests", &input];
    words.extend(plant.into_iter().flat_map(|plant| ["--plant", plant.name()]));
    words.into_iter().map(str::to_owned).collect()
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
