//! Judges a mended file as if it had just been handed in.
//!
//! The file must pass the ladder and a default run whose generated cases the search never saw. It
//! may have no more compiler warnings than before, and none about a likely slip on a line that it
//! changed.
//!
//! C and C++ must also hold in a build that is unoptimised, fills unset memory with nonsense and
//! checks each access. No error may be left there on an input that failed, and none may be new. An
//! old one may stay only if it changes no answer. Without ASan the checks do not see the heap, so a
//! program whose failure changes with the build gets no fix.

use super::mend::mend;
use super::patch::Patch;
use crate::error::Result;
use crate::files::container::{Container, Excerpt};
use crate::files::write_back::Rewritten;
use crate::judge::long_games;
use crate::judge::other_builds::failing_build;
use crate::judge::prepare::{Prepared, prepare};
use crate::judge::program::RunningSolution;
use crate::judge::sanitizer::{self, Checked, Guarded};
use crate::language::build::warnings::CompilerWarning;
use crate::language::{Check, Executable, Solution};
use crate::oracle::cases::covering::COVERING;
use crate::oracle::cases::curated;
use crate::oracle::cases::ladder::GAMES;
use crate::oracle::cases::mix::generate;
use crate::oracle::finding::steps::Steps;
use crate::oracle::game::case::Case;
use crate::oracle::store::digest::digest;
use crate::run::executor::Executor;
use crate::run::patience::FIRST_PATIENCE;
use crate::run::plan::{DEFAULT_CASES, Plan, samples};
use crate::run::settings::Settings;
use crate::run::sweep::sweep;
use crate::run::worker::Worker;
use crate::submission::programs::programs;

const FRESH_CASES: u64 = 300;

pub(super) enum Proof {
    Holds {
        lacks_sanitizers: bool,
        /// The original had it too, and it has changed no answer.
        has_undefined_behaviour: bool,
    },
    FailsOn(Case),
    Trips(TrippedCheck),
    /// It does not build cleanly, or nothing here could tell whether it passes by luck.
    Unsound,
}

/// A build with `check` stops on this case, or gives another answer.
pub(super) struct TrippedCheck {
    pub case: Case,
    pub check: Check,
    /// The code of the line that it stops at.
    pub line: Option<String>,
}

pub(super) struct Prover<'a> {
    pub original: &'a Solution,
    /// The cases on which the original is known to fail.
    pub failed: Vec<Case>,
    pub plan: &'a Plan<'a>,
    pub settings: &'a Settings,
    /// The original in a build that checks, if its language has undefined behaviour.
    guarded: Option<Guarded<'a>>,
}

impl<'a> Prover<'a> {
    /// `None` if the compiler has no build that could tell a fix from luck.
    pub fn new(
        original: &'a Solution,
        failed: Vec<Case>,
        plan: &'a Plan<'a>,
        settings: &'a Settings,
    ) -> Result<Option<Self>> {
        let mut guarded = None;
        if original.has_sanitizers() {
            guarded = Guarded::build(original, &mut Worker::new(&settings.confinement)?)?;
            if guarded.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(Self { original, failed, plan, settings, guarded }))
    }

    fn rewritten(&self, patch: &Patch) -> Rewritten {
        mend(self.original, &patch.applied_to(&self.original.syntax().text))
    }

    /// If an earlier proof has failed, the search has seen some of a default run. So `is_a_retry`
    /// adds cases that it cannot have seen.
    pub fn prove(&self, patch: &Patch, is_a_retry: bool) -> Result<Proof> {
        let file = self.rewritten(patch).file;
        let Some((solution, program)) = self.handed_in(&file)? else { return Ok(Proof::Unsound) };

        // The seed comes from the mended text, so no candidate was chosen for passing these cases.
        let seed =
            u64::from_str_radix(&digest([&file[..]])[..16], 16).expect("a digest is hexadecimal");
        let count = if is_a_retry { FRESH_CASES } else { 0 };
        let fresh: Vec<_> = (0..count).map(|index| generate(seed, index)).collect();
        let earlier = &[&self.failed, self.plan.earlier, &GAMES.concat(), &fresh].concat();
        let built_in = self.plan.built_in.max(DEFAULT_CASES);
        // If the user gave `--for`, the fix must pass the covering games too.
        let further = self.settings.duration.map_or(0, |_| COVERING.len() as u64);
        // A failed proof is never shown, so it need not hide the teacher's tests. Known failures
        // run first, since they reject a bad fix soonest.
        let plan = Plan { earlier, built_in, further, hides_tests: false, ..*self.plan };
        let mut executor = Executor::new(Some(&solution), &program, self.settings, &|_| {})?;
        if let Some(failure) = sweep(&mut executor, &plan)?.failure {
            return Ok(Proof::FailsOn(failure.case));
        }
        let cases: Vec<_> = self.failed.iter().chain(sanitizer::cases()).collect();
        if reads_unset_memory(&solution, executor.worker())?
            && !reads_unset_memory(self.original, executor.worker())?
        {
            return Ok(Proof::Unsound);
        }
        let proof = self.rule_out_luck(&solution, &cases, executor.worker())?;
        if let Proof::Holds { has_undefined_behaviour: true, .. } = proof
            && let Some(failure) = long_games::play(&mut executor, self.plan.seed)?.failure
        {
            return Ok(Proof::FailsOn(failure.case));
        }
        Ok(proof)
    }

    /// The first step that the mended file fails, or the number of steps. `None` if that may be luck,
    /// or if it breaks what worked. `before` are the original's steps.
    pub fn steps_climbed(&self, patch: &Patch, before: &Steps) -> Result<Option<usize>> {
        let Some((solution, program)) = self.handed_in(&self.rewritten(patch).file)? else {
            return Ok(None);
        };
        let executor = Executor::new(Some(&solution), &program, self.settings, &|_| {})?;
        let mut running = RunningSolution::new(executor, Some(&solution), self.settings);
        let after = running.climb()?;
        let climbed = after.climbed();
        let is_at_the_top = climbed == GAMES.len();
        if loses_a_step(before, &after)
            || is_at_the_top && self.loses_a_curated_case(&mut running.executor)?
        {
            return Ok(None);
        }
        let gained: Vec<_> = GAMES[..climbed].iter().skip(before.climbed()).flatten().collect();
        Ok(match self.rule_out_luck(&solution, &gained, running.executor.worker())? {
            Proof::Holds { .. } => Some(climbed),
            Proof::Trips(trip) => GAMES.iter().position(|games| games.contains(&trip.case)),
            _ => None,
        })
    }

    /// Past the ladder, only rarer games can show what an edit has broken.
    fn loses_a_curated_case(&self, mended: &mut Executor<'_>) -> Result<bool> {
        let Ok(original) = self.original.build()? else { return Ok(true) };
        let limits = mended.patience.usual_limits();
        for case in curated::all() {
            let observed = mended.run(case, limits)?;
            if !observed.passed()
                && mended.worker().run_fresh(&original.launch, case, limits)?.passed()
            {
                return Ok(true);
            }
            // Each such run takes long, and the next would probably do the same.
            if observed.verdict.is_limit() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// How `solution` trips a build that checks, if it does on `case`.
    pub fn memory_error(&self, solution: &Solution, case: &Case) -> Result<Option<TrippedCheck>> {
        if self.guarded.is_none() {
            return Ok(None);
        }
        let trip = sanitizer::trip_on(case, solution, sanitizer::LIMITS, self.settings)?;
        Ok(trip.map(|trip| TrippedCheck {
            case: case.clone(),
            check: trip.check,
            line: trip.line.and_then(|line| solution.code_of_line(line)),
        }))
    }

    /// `None` if it does not build, or the compiler warns of its edits.
    fn handed_in(&self, file: &[u8]) -> Result<Option<(Solution, Executable)>> {
        let excerpt = &self.original.excerpt;
        let container = Container::new(excerpt.name.clone(), file.to_vec())?;
        let texts =
            programs(container, excerpt.folder.clone(), self.settings.language).unwrap_or_default();
        let Some(text) = texts
            .iter()
            .find(|text| texts.len() == 1 || position(&text.excerpt) == position(excerpt))
        else {
            return Ok(None);
        };
        // Cells that were left out of the verdict are left out of the proof.
        let same_cells = text.with_cells(|cell| excerpt.has_document(cell));
        let text = same_cells.as_ref().unwrap_or(text);
        let settings = &Settings { sanitizes: true, ..self.settings.clone() };
        let Prepared { solution, program } =
            std::thread::scope(|scope| prepare(text, settings, Some(scope)))?;
        let (Some(solution), Ok(program)) = (solution, program) else { return Ok(None) };
        let is_worse = draws_a_warning(self.original, &solution)?;
        Ok((!is_worse).then_some((solution, program)))
    }

    /// `mended` must get `cases` right in a second build too, which lays memory out differently, fills
    /// it with nonsense and checks each access.
    fn rule_out_luck(
        &self,
        mended: &Solution,
        cases: &[&Case],
        worker: &mut Worker,
    ) -> Result<Proof> {
        let Some(original) = &self.guarded else {
            return Ok(Proof::Holds { lacks_sanitizers: false, has_undefined_behaviour: false });
        };
        let (Some(guarded), Ok(plain)) = (Guarded::build(mended, worker)?, self.original.build()?)
        else {
            return Ok(Proof::Unsound);
        };
        let limits = self.settings.limits(Some(self.original)).shortened(FIRST_PATIENCE);
        let lacks_sanitizers = guarded.check == Check::Traps;
        if lacks_sanitizers {
            // Trapping checks miss errors on the heap. If the original answers differently in this
            // build and trips no check, it has such an error, and no fix can be proven.
            let failure = worker.run_fresh(&plain.launch, &self.failed[0], limits)?;
            if matches!(original.run(&self.failed[0], worker)?, Checked::Clean(reply) if reply != failure.reply)
            {
                return Ok(Proof::Unsound);
            }
        }
        let mut has_undefined_behaviour = false;
        for &case in cases {
            let line = match guarded.run(case, worker)? {
                Checked::Clean(reply) if reply.is_right(case) => continue,
                Checked::Tripped { line: Some(line), .. } => mended.code_of_line(line),
                _ => None,
            };
            // An error that was there before, on an input that passed, is no part of the fault.
            let had_it = !matches!(original.run(case, worker)?, Checked::Clean(reply) if reply.is_right(case));
            let had_passed = !self.failed.contains(case)
                && worker.run_fresh(&plain.launch, case, limits)?.passed();
            if !(had_it && had_passed) {
                return Ok(Proof::Trips(TrippedCheck {
                    case: case.clone(),
                    check: guarded.check,
                    line,
                }));
            }
            has_undefined_behaviour = true;
        }
        // What is left of it must change no answer, or else the mended file would not be accepted.
        if has_undefined_behaviour && let Some(build) = failing_build(mended, cases, worker)? {
            let case = build.failure.case;
            return Ok(Proof::Trips(TrippedCheck { case, check: guarded.check, line: None }));
        }
        Ok(Proof::Holds { lacks_sanitizers, has_undefined_behaviour })
    }
}

/// Whether `mended` has more warnings of some kind, or one of a likely slip on a line that it changed.
/// Such code may mean something else to another compiler.
fn draws_a_warning(original: &Solution, mended: &Solution) -> Result<bool> {
    let after = mended.compiler_warnings()?;
    if after.is_empty() {
        return Ok(false);
    }
    let before = original.compiler_warnings()?;
    let is_new = |warning: &CompilerWarning| {
        let is_alike = |other: &&CompilerWarning| other.kind() == warning.kind();
        let code = mended.code_of_line(warning.line);
        let was_there =
            before.iter().filter(is_alike).any(|it| original.code_of_line(it.line) == code);
        after.iter().filter(is_alike).count() > before.iter().filter(is_alike).count()
            || warning.is_a_likely_slip() && !was_there
    };
    Ok(after.iter().any(is_new))
}

/// Nonsense in unset memory may do no harm in any build here, and some on another machine. Only
/// valgrind sees that. It is slow, so it plays one game, and only for code that has such memory.
fn reads_unset_memory(solution: &Solution, worker: &mut Worker) -> Result<bool> {
    let syntax = solution.syntax();
    let has_some = syntax.mentions(&["malloc", "new"])
        || solution.language.uninitialised_line(syntax).is_some();
    if !has_some {
        return Ok(false);
    }
    let Some(guarded) = Guarded::under_valgrind(solution)? else { return Ok(false) };
    let outlasts_its_turns = samples()[1];
    Ok(matches!(guarded.run(outlasts_its_turns, worker)?, Checked::Tripped { .. }))
}

fn loses_a_step(before: &Steps, after: &Steps) -> bool {
    let mut steps = before.0.iter().zip(&after.0);
    steps.any(|(before, after)| before.passed() == Some(true) && after.passed() != Some(true))
}

/// What tells a program from the others in its file: its last cell, and its first line.
fn position(excerpt: &Excerpt) -> (Option<usize>, usize) {
    let blank_lines = excerpt.text.bytes().take_while(|&byte| byte == b'\n').count();
    (excerpt.places.last().map(|&(document, _)| document), blank_lines)
}
