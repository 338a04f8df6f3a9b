//! A check with settings, which survives a solver that hangs.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};
use std::time::Duration;
use std::{io, thread};

use super::failure::Failure;
use super::solver::if_wrong;
use super::{CASES, History, failure_of};
use crate::oracle::cases::enumerate::games_of_size;
use crate::oracle::cases::families::Bounds;
use crate::oracle::cases::mix::from_mix;
use crate::oracle::cases::{covering, curated};
use crate::oracle::game::case::Case;
use crate::oracle::panics;
use crate::oracle::subject::{Attempt, Miss, Subject, first_miss};

const TIMEOUT: Duration = Duration::from_secs(5);
/// A thread cannot be killed, so each hang leaves one running until the process ends.
const MOST_HANGS: usize = 8;
/// As much as the judge's stack, near enough, so that deep recursion is no failure.
const STACK: usize = 256 << 20;

/// [`crate::check`] with settings. A solver that hangs gives a failure, as one that panics does.
///
/// ```
/// use std::time::Duration;
/// use snake_oracle::{Case, Checker, answer};
///
/// // Stands in for a solver that never ends once there is an apple.
/// fn mine(case: &Case) -> u32 {
///     while !case.apples().is_empty() {
///         std::thread::park();
///     }
///     answer(case)
/// }
///
/// let checker = Checker::new().seed(5).cases(300).timeout(Duration::from_millis(200));
/// checker.check(answer).unwrap();
///
/// let failure = checker.check(mine).unwrap_err();
/// assert_eq!((failure.case().apples().len(), failure.actual()), (1, None));
/// assert!(failure.steps().contains(&("apples", false)));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Checker {
    seed: u64,
    cases: u64,
    bounds: Bounds,
    timeout: Duration,
    small_games: usize,
}

impl Default for Checker {
    fn default() -> Self {
        Self { seed: 0, cases: CASES, bounds: Bounds::FULL, timeout: TIMEOUT, small_games: 0 }
    }
}

impl Checker {
    /// The cases of [`crate::check`], with 5 seconds for each.
    pub fn new() -> Self {
        Self::default()
    }

    /// The seed of the generated cases.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many cases to run: the curated ones first, then generated ones. The covering set follows
    /// them, unless this is 0.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases, ..self }
    }

    /// The solver is given no case outside `bounds`. With narrower ones, no misreading is named.
    pub fn bounds(self, bounds: Bounds) -> Self {
        Self { bounds, ..self }
    }

    /// How long one case may take. The thread of one that takes longer is left running, so the case is
    /// shrunk only until the solver has hung eight times.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// First runs every distinct game whose N + K + L + answer is at most `size`. There are 161 up
    /// to size 11, and about twice as many for each size more.
    pub fn every_game_up_to(self, size: usize) -> Self {
        Self { small_games: size, ..self }
    }

    /// Runs `solver` on another thread. A failure is replayed and shrunk on new threads, which
    /// resets thread-local state, though not a static or what the closure holds.
    ///
    /// # Errors
    /// The failure, as from [`crate::check`].
    ///
    /// # Panics
    /// If the settings leave no case to run, which would pass any solver.
    pub fn check(
        &self,
        solver: impl Fn(&Case) -> u32 + Send + Sync + 'static,
    ) -> Result<(), Failure> {
        let mut watched =
            Watched { checker: self, solver: Arc::new(solver), thread: None, hangs: 0 };
        let mut planned = self.planned().peekable();
        assert!(planned.peek().is_some(), "there is no case to run with {self:?}");
        let mut history = History::default();
        for case in planned {
            if let Some(wrong) = watched.wrong_attempt(&case) {
                let found = history.ending_with(case, wrong);
                return Err(failure_of(&found, &mut watched, &self.bounds));
            }
            history.push(case);
        }
        Ok(())
    }

    fn planned(&self) -> impl Iterator<Item = Case> {
        let small = (0..=self.small_games).flat_map(games_of_size);
        let generated = (0..).map_while(|index| from_mix(&self.bounds, self.seed, index));
        let curated = curated::all().filter(|case| self.bounds.hold(case)).cloned();
        let counted = curated.chain(generated).take(self.cases.try_into().unwrap_or(usize::MAX));
        let covering = (self.cases > 0).then(covering::games).into_iter().flatten();
        small.chain(counted).chain(covering).filter(|case| self.bounds.hold(case))
    }
}

type Shared = Arc<dyn Fn(&Case) -> u32 + Send + Sync>;

/// A solver on a thread of its own, which is replaced when it hangs.
struct Watched<'a> {
    checker: &'a Checker,
    solver: Shared,
    thread: Option<(SyncSender<Case>, Receiver<Attempt>)>,
    hangs: usize,
}

impl Watched<'_> {
    fn wrong_attempt(&mut self, case: &Case) -> Option<Attempt> {
        let (cases, answers) = self.thread.get_or_insert_with(|| start(self.solver.clone()));
        cases.send(case.clone()).expect("the thread waits for cases");
        let attempt = answers.recv_timeout(self.checker.timeout).unwrap_or_else(|_| {
            (self.thread, self.hangs) = (None, self.hangs + 1);
            Attempt::Hang(self.checker.timeout)
        });
        if_wrong(attempt, case)
    }
}

impl Subject for Watched<'_> {
    fn play(&mut self, games: &[Case]) -> io::Result<Option<Miss>> {
        // The solver need not cope with a game outside the bounds, so it cannot fail one.
        if !games.iter().all(|game| self.checker.bounds.hold(game)) {
            return Ok(None);
        }
        self.thread = None;
        Ok(first_miss(games, |game| self.wrong_attempt(game)))
    }

    /// One hang is kept for the replay of the result.
    fn is_spent(&self) -> bool {
        self.hangs + 1 >= MOST_HANGS
    }
}

fn start(solver: Shared) -> (SyncSender<Case>, Receiver<Attempt>) {
    // Sending waits until the thread takes the case, so the time to start it is not the solver's.
    let ((cases, asked), (answered, answers)) = (sync_channel::<Case>(0), channel());
    let serve = move || {
        for case in asked {
            // Nobody listens any more if the answer is late.
            drop(answered.send(panics::catch(|| solver(&case)).into()));
        }
    };
    thread::Builder::new()
        .name("solver".to_owned())
        .stack_size(STACK)
        .spawn(serve)
        .expect("a thread can be started");
    (cases, answers)
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::oracle::cases::mix::generate;
    use crate::oracle::game::engine::answer;

    fn cases_of(checker: Checker) -> Vec<Case> {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let log = seen.clone();
        let solver = move |case: &Case| {
            log.lock().unwrap().push(case.clone());
            answer(case)
        };
        checker.check(solver).unwrap();
        seen.lock().unwrap().clone()
    }

    #[test]
    fn the_settings_decide_the_cases() {
        let cases = cases_of(Checker::new().seed(5).cases(140));
        assert_eq!(cases[135], generate(5, 2));
        assert!(cases[140..].iter().cloned().eq(covering::games()));
        assert_eq!(cases_of(Checker::new().cases(0).every_game_up_to(11)).len(), 161);
    }

    #[test]
    fn the_covering_set_is_played_within_the_bounds() {
        let bounds = Bounds { side: 2..=40, ..Bounds::default() };
        let cases = cases_of(Checker::new().cases(1).bounds(bounds));
        assert!(cases[1..].iter().cloned().eq(covering::games().filter(|game| game.side() <= 40)));
    }

    #[test]
    fn no_case_outside_the_bounds_is_run_even_while_shrinking() {
        let bounds = Bounds { side: 5..=9, ..Bounds::default() };
        let failure = Checker::new()
            .bounds(bounds)
            .check(|case| if case.side() < 5 { panic!() } else { 0 })
            .unwrap_err();
        assert_eq!((failure.case().side(), failure.actual()), (5, Some(0)));
        assert!(failure.to_string().contains("the smallest found"));
    }

    #[test]
    fn a_solver_that_always_hangs_is_given_up_with_its_smallest_case() {
        let solver = |_: &Case| loop {
            thread::park();
        };
        let failure = Checker::new().timeout(Duration::from_millis(20)).check(solver).unwrap_err();
        assert_eq!(
            (format!("{:?}", failure.case()), failure.steps()),
            ("2/0/1/1 L".into(), &[("wall", false)][..])
        );
        assert!(failure.to_string().contains("gave no answer within 20ms"));
    }

    #[test]
    #[should_panic = "no case to run"]
    fn a_check_of_nothing_is_no_pass() {
        drop(Checker::new().cases(0).check(answer));
    }
}
