//! One call that checks a solver written in Rust.

use std::collections::HashMap;
use std::convert::Infallible;
use std::fmt;

use super::diagnose::reply::{Reply, ReplyCache};
use super::diagnose::{Diagnosis, diagnose};
use super::panics::{self, Panic};
use super::shrink::{Budget, Shrinker, Shrunk, Trial};
use crate::cases::curated;
use crate::game::case::Case;
use crate::game::engine::solve;
use crate::game::size::size;

const CASES: u64 = 2_000;

/// Runs `solver` on 2,000 cases: the curated ones, then generated ones.
///
/// A panic counts as a failure. A solver that never returns is not caught.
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
    let mut run = |case: &Case| panics::catch(|| solver(case));
    let mut actual = run(case);
    if actual == Ok(solve(case).second) {
        return Ok(());
    }

    let reply = |result: &Result<u32, Panic>| {
        result.as_ref().map_or(Reply::Broken, |&number| Reply::Number(number))
    };
    let mut known = HashMap::from([(case.clone(), reply(&actual))]);
    let mut shrinker = Shrinker::new(case, Budget::IN_PROCESS, curated::all());
    let Ok(()) = shrinker.run(|case| {
        let result = run(case);
        known.insert(case.clone(), reply(&result));
        let fails = !reply(&result).is_right(case);
        if fails {
            actual = result;
        }
        Ok::<_, Infallible>(Trial::from(fails))
    });
    let run = &mut |case: &Case| Ok::<_, Infallible>(reply(&run(case)));
    let Ok(diagnosis) = diagnose(&mut ReplyCache { known, run }, &shrinker.best.case);
    Err(Failure(Box::new(Details {
        shrunk: shrinker.best,
        original: case.clone(),
        actual,
        diagnosis,
    })))
}

/// A minimal case that a solver gets wrong. `Display` and `Debug` both print a report.
#[derive(Clone)]
pub struct Failure(Box<Details>);

#[derive(Clone)]
struct Details {
    shrunk: Shrunk,
    original: Case,
    actual: Result<u32, Panic>,
    diagnosis: Diagnosis,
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

    /// The solver's answer, or `None` if it panicked.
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

    pub(crate) fn original(&self) -> &Case {
        &self.0.original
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
            Err(Panic { message, location }) => {
                writeln!(
                    f,
                    "Your solver:  panicked at {}: {message}",
                    location.as_deref().unwrap_or("an unknown place")
                )?;
            }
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
