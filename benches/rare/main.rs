//! How many rare faults `verify --for` finds, and how small their repros are.
//!
//! Each line of `tuned.txt` and `unseen.txt` has: whether the fault needs one number or two things
//! at once, its effect, its condition, and the smallest case known to show it. Effect and condition
//! go into `faulty.c` and `faulty.py`. Name a half, a language (`c` or `py`) or both to run only those.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;
use snake_oracle::{Case, answer};

const HALVES: [(&str, &str); 2] =
    [("tuned", include_str!("tuned.txt")), ("unseen", include_str!("unseen.txt"))];
/// The extension, the template, and the time that a search gets.
const LANGUAGES: [(&str, (&str, &str)); 2] =
    [("c", (include_str!("faulty.c"), "20s")), ("py", (include_str!("faulty.py"), "1m"))];

/// So many of so many.
#[derive(Default)]
struct Share(usize, usize);

impl Share {
    fn add(&mut self, is_hit: bool) {
        *self = Self(self.0 + usize::from(is_hit), self.1 + 1);
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} of {}", self.0, self.1)
    }
}

fn size(text: &str) -> usize {
    let case: Case = text.parse().unwrap();
    usize::from(case.side()) + case.apples().len() + case.turns().len() + answer(&case) as usize
}

/// The size of the counterexample, or `None` if the program is accepted.
fn verify(program: &Path, flags: &[&str]) -> Option<usize> {
    let out = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_snake-oracle"));
    command.args(["verify", "--json", "--out"]).args([out.path(), program]).args(flags);
    let report: Value = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
    let input = report["counterexample"]["input"].as_str();
    assert!(input.is_some() || report["verdict"] == "AC", "{report}");
    input.map(size)
}

fn measure(faults: &str, extension: &str, (template, duration): (&str, &str)) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (program, known) =
        (folder.path().join("snake").with_extension(extension), folder.path().join("known.in"));
    let [mut one, mut two, mut by_default, mut small] = [(); 4].map(|()| Share::default());
    for line in faults.lines() {
        let [needs, effect, condition, smallest] = Vec::from_iter(line.split("; "))[..] else {
            panic!("{line} has not four fields");
        };
        let source = template.replace("CONDITION", condition).replace("EFFECT", effect);
        fs::write(&program, source).unwrap();
        fs::write(&known, smallest).unwrap();
        let replay = ["--cases", "0", "--tests", known.to_str().unwrap()];
        assert!(verify(&program, &replay).is_some(), "the case in {line} shows no fault");

        by_default.add(verify(&program, &["--no-sanitize"]).is_some());
        let started = Instant::now();
        let found = verify(&program, &["--for", duration]);
        let (seconds, known) = (started.elapsed().as_secs_f64(), size(smallest));
        println!("  {effect} when {condition}: size {found:?} against {known}, {seconds:.1} s");
        if needs == "one" { &mut one } else { &mut two }.add(found.is_some());
        if let Some(size) = found {
            small.add(4 * size <= 5 * known);
        }
    }
    format!(
        "--for {duration} finds {one} behind one number and {two} behind two things, where a default run finds {by_default}; {small} repros are within 25% of the smallest known"
    )
}

/// Those of `choices` that the command line names, or all if it names none.
fn chosen<T>(choices: [(&'static str, T); 2]) -> Vec<(&'static str, T)> {
    let is_named = |name: &str| std::env::args().any(|word| word == name);
    let names_any = choices.iter().any(|(name, _)| is_named(name));
    choices.into_iter().filter(|(name, _)| !names_any || is_named(name)).collect()
}

fn main() {
    for (half, faults) in chosen(HALVES) {
        for (extension, language) in chosen(LANGUAGES) {
            println!("{half}, {extension}: {}", measure(faults, extension, language));
        }
    }
}
