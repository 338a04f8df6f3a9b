//! One call that checks a solver written in Rust.

pub(crate) mod checker;

use crate::oracle::store::repro::Repro;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, io};

use crate::oracle::cases::curated;
use crate::oracle::cases::families::Bounds;
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::diagnose::reply::{Reply, ReplyCache};
use crate::oracle::diagnose::{Diagnosis, diagnose};
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::solve;
use crate::oracle::game::size::size;
use crate::oracle::panics::{self, Panic};
use crate::oracle::shrink::{Budget, Shrinker, Shrunk, Trial};

pub(super) const CASES: u64 = 2_000;

/// Runs `solver` on 2,000 cases: the curated ones, then generated ones.
///
/// A panic counts as a failure. To catch a solver that never returns, use [`crate::Checker`].
///
/// # Errors
/// The first failure, shrunk and diagnosed.
///
/// ```
/// use snake_oracle::{Case, check, solve};
///
/// check(|case| solve(case).second).unwrap();
///
/// // Stands in for a solver whose clock is a byte.
/// let failure = check(|case: &Case| solve(case).second % 256).unwrap_err();
/// assert_eq!((failure.expected(), failure.actual()), (256, Some(0)));
/// assert!(failure.to_string().contains("the game lasts 256 s or more"));
/// ```
pub fn check(mut solver: impl FnMut(&Case) -> u32) -> Result<(), Failure> {
    (0..CASES).try_for_each(|index| check_case(&curated::built_in(0, index), &mut solver))
}

/// Runs `solver` on one case, as a fuzz target does. A pass costs only the two games.
///
/// # Errors
/// The failure, shrunk and diagnosed.
///
/// ```
/// use snake_oracle::{check_case, generate, solve};
///
/// let failure = check_case(&generate(0, 0), |case| solve(case).second + 1).unwrap_err();
/// assert_eq!(format!("{:?}", failure.case()), "2/0/1/1 L");
/// assert_eq!(failure.misreadings(), ["extra-second-counted"]);
/// ```
pub fn check_case(case: &Case, mut solver: impl FnMut(&Case) -> u32) -> Result<(), Failure> {
    let mut run = |case: &Case| Some(panics::catch(|| solver(case)).map_err(Breakdown::Panic));
    match run(case) {
        Some(actual) if actual != Ok(solve(case).second) => {
            Err(investigate(case, actual, &Bounds::FULL, &mut run))
        }
        _ => Ok(()),
    }
}

/// Why a solver gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Breakdown {
    Panic(Panic),
    Hang(Duration),
}

pub(super) type Answer = Result<u32, Breakdown>;

/// Shrinks and diagnoses a failure. `run` gives `None` once the solver may be run no more.
pub(super) fn investigate(
    original: &Case,
    mut actual: Answer,
    bounds: &Bounds,
    run: &mut dyn FnMut(&Case) -> Option<Answer>,
) -> Failure {
    let reply =
        |answer: &Answer| answer.as_ref().map_or(Reply::Broken, |&number| Reply::Number(number));
    let mut known = HashMap::from([(original.clone(), reply(&actual))]);
    let mut shrinker = Shrinker::new(original, Budget::IN_PROCESS, curated::all());
    // If it is stopped, the best so far stands.
    let _ = shrinker.run(|case| {
        if !bounds.hold(case) {
            return Ok::<_, ()>(Trial::Passes);
        }
        let answer = run(case).ok_or(())?;
        known.insert(case.clone(), reply(&answer));
        let fails = !reply(&answer).is_right(case);
        if fails {
            actual = answer;
        }
        Ok(Trial::from(fails))
    });

    // A diagnosis needs games of every kind, and so does the claim that all smaller ones pass.
    let mut diagnosis = Diagnosis::Unknown;
    if *bounds == Bounds::FULL {
        let run = &mut |case: &Case| run(case).as_ref().map(reply).ok_or(());
        diagnosis =
            diagnose(&mut ReplyCache { known, run }, &shrinker.best.case).unwrap_or(diagnosis);
    } else {
        shrinker.best.searched_below = 0;
    }
    let (shrunk, original) = (shrinker.best, original.clone());
    Failure(Box::new(Details { shrunk, original, actual, diagnosis, steps: Vec::new() }))
}

/// A minimal case that a solver gets wrong. `Display` and `Debug` both print a report.
#[derive(Clone)]
pub struct Failure(Box<Details>);

#[derive(Clone)]
struct Details {
    shrunk: Shrunk,
    original: Case,
    actual: Answer,
    diagnosis: Diagnosis,
    steps: Vec<(&'static str, bool)>,
}

impl Failure {
    /// The smallest failing case that was found.
    pub fn case(&self) -> &Case {
        &self.0.shrunk.case
    }

    /// The right answer to [`Self::case`].
    pub fn expected(&self) -> u32 {
        solve(self.case()).second
    }

    /// The solver's answer, or `None` if it panicked or hung.
    pub fn actual(&self) -> Option<u32> {
        self.0.actual.as_ref().ok().copied()
    }

    /// The names of the known misreadings of the rules that explain it, such as `start-not-body`.
    pub fn misreadings(&self) -> Vec<&'static str> {
        self.0.diagnosis.names()
    }

    /// The diagnosis in words: the rule that the solver gets wrong, or what its failures share.
    pub fn diagnosis(&self) -> String {
        self.0.diagnosis.describe(self.case()).en
    }

    /// The steps of the ladder that were run, simplest first, each with whether it passed. Only a
    /// [`crate::Checker`] runs them, and it stops once the solver has hung too often.
    pub fn steps(&self) -> &[(&'static str, bool)] {
        &self.0.steps
    }

    pub(super) fn with_steps(mut self, steps: Vec<(&'static str, bool)>) -> Self {
        self.0.steps = steps;
        self
    }

    pub(crate) fn original(&self) -> &Case {
        &self.0.original
    }
}

impl Failure {
    /// Saves a repro folder below `parent`, and returns it. The folder holds the minimal case in
    /// `repro.in`, its answer in `repro.out`, `original.in`, and this report in `report.txt`.
    ///
    /// # Errors
    /// If the folder cannot be written.
    pub fn save(&self, parent: impl AsRef<Path>) -> io::Result<PathBuf> {
        let label = [&["solver"], &self.misreadings()[..]].concat().join("-");
        let (minimal, original) = (self.case(), self.original());
        let repro = Repro {
            label: &label,
            games: std::slice::from_ref(minimal),
            answers: &[solve(minimal).second],
            original,
        };
        repro.save(parent.as_ref(), |_| vec![("report.txt", format!("{self}\n"))])
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (case, size) = (self.case(), size(self.case()));
        let claim = if self.0.shrunk.is_smallest() {
            "every smaller game passes"
        } else {
            "the smallest found"
        };
        writeln!(
            f,
            "the solver fails on this case of size {size} (N + K + L + answer; {claim}):\n\n{case}"
        )?;
        writeln!(f, "Right answer: {}", self.expected())?;
        match &self.0.actual {
            Ok(answer) => writeln!(f, "Your solver:  {answer}")?,
            Err(Breakdown::Hang(timeout)) => {
                writeln!(f, "Your solver:  gave no answer within {timeout:?}")?
            }
            Err(Breakdown::Panic(Panic { message, location })) => {
                writeln!(
                    f,
                    "Your solver:  panicked at {}: {message}",
                    location.as_deref().unwrap_or("an unknown place")
                )?;
            }
        }
        if let Some(&(name, _)) = self.steps().iter().find(|(_, passed)| !passed)
            && let Some(step) = STEPS.iter().find(|step| step.name == name)
        {
            let (skill, advice) = ((step.skill)().en, (step.advice)().en);
            writeln!(f, "\nThe first step to fail is {skill} ({name}).\n  {advice}")?;
        }
        write!(f, "\n{}", self.diagnosis())
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
