//! Which wrong programs a set of tests lets through. They are made from a right one, with the
//! edits that the search for a fix uses.

use std::ops::ControlFlow;
use std::path::Path;

use crate::error::{Error, Result};
use crate::files::folder::Owner;
use crate::files::listing::ListedFile;
use crate::files::test_set::Test;
use crate::judge;
use crate::language::Solution;
use crate::oracle::cases::curated;
use crate::oracle::game::case::Case;
use crate::oracle::game::size::rank;
use crate::oracle::phrase::phrase;
use crate::oracle::store::digest::digest;
use crate::oracle::verdict::Verdict;
use crate::process::Launch;
use crate::repair::edits::{Candidate, Idea, MOST_NODES, candidates};
use crate::repair::fix::batch::{Batch, Batches, Runnable};
use crate::repair::fix::budget::WorkBudget;
use crate::repair::fix::mend::mend;
use crate::run::parallel::map_in_order;
use crate::run::plan::{DEFAULT_CASES, Plan};
use crate::run::settings::Settings;
use crate::run::worker::Worker;
use crate::submission::subject::Subject;

/// How many edits are tried, and on how many built-in cases one that passes the tests is.
const MOST_MUTANTS: usize = 500;
const ORACLE_CASES: u64 = 200;

#[derive(Default)]
pub(crate) struct MutantTally {
    /// How many mutants gave a wrong answer or crashed on a test.
    pub caught: usize,
    pub survivors: Vec<Survivor>,
    /// Those that did not end soon. That proves nothing, so they count for neither.
    pub undecided: usize,
}

/// A wrong program that passes every test.
pub(crate) struct Survivor {
    pub diff: String,
    /// The smallest built-in case that it is known to fail.
    pub witness: Case,
}

enum Fate {
    Caught,
    /// With the smallest built-in case that it fails.
    Survives(Case),
    Undecided,
    SeemsRight,
}

pub(crate) struct Mutator<'a> {
    pub right: &'a Solution,
    pub tests: &'a [Test],
    pub seed: u64,
    pub settings: &'a Settings,
}

impl Mutator<'_> {
    /// `progress` gets how many mutants are done, and of how many.
    pub fn run(&self, progress: &(dyn Fn(u64, u64) + Sync)) -> Result<MutantTally> {
        let base = self.right.in_use();
        let mutants = self.mutants(&base)?;
        let mut oracle: Vec<_> =
            (0..ORACLE_CASES).map(|index| curated::built_in(self.seed, index)).collect();
        oracle.sort_by_cached_key(rank);

        let (mut tally, mut done) = (MutantTally::default(), 0);
        let budget = WorkBudget::new(u64::MAX);
        let mut batches = Batches::new(&base, &mutants, self.settings, &budget);
        while let Some(mut batch) = batches.next()? {
            let fates = self.fates(&mut batch, &oracle, &|index| {
                progress(done + index, mutants.len() as u64)
            })?;
            done += fates.len() as u64;
            for (mutant, fate) in batch.candidates.iter().zip(fates) {
                match fate {
                    Fate::Caught => tally.caught += 1,
                    Fate::Undecided => tally.undecided += 1,
                    Fate::SeemsRight => {}
                    Fate::Survives(witness) => {
                        let diff =
                            mend(self.right, &mutant.applied_to(&self.right.syntax().text)).diff;
                        tally.survivors.push(Survivor { diff, witness });
                    }
                }
            }
        }
        Ok(tally)
    }

    /// A seeded sample of the edits that a person could make by mistake, the likeliest first.
    fn mutants(&self, base: &Solution) -> Result<Vec<Candidate>> {
        let text = &base.syntax().text;
        let is_compiled = base.language.dialect().is_some_and(|dialect| dialect.switch.is_some());
        let mut mutants = candidates(base.syntax(), base.language)?;
        mutants.retain(|mutant| {
            mutant.idea <= Idea::OtherConstant
                && ![Idea::Missing, Idea::Collision].contains(&mutant.idea)
                && (!is_compiled || mutant.is_switchable())
        });
        mutants.sort_by_cached_key(|mutant| {
            digest([&self.seed.to_le_bytes()[..], format!("{:?}", mutant.edits(text)).as_bytes()])
        });
        mutants.truncate(MOST_MUTANTS);
        // With no compiler to reject it, a syntax error would count as a fault that was caught.
        mutants.retain(|mutant| {
            is_compiled || !base.with_text(mutant.applied_to(text)).syntax().has_error()
        });
        mutants.sort_by_key(|mutant| (mutant.idea.cost(), mutant.start()));
        Ok(mutants)
    }

    fn fates(
        &self,
        batch: &mut Batch<'_>,
        oracle: &[Case],
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Fate>> {
        let Batch { workers, candidates, runnable } = batch;
        let fate_of = |worker: &mut Worker, index| {
            progress(index);
            let launch = runnable.launch(Some((index as usize, candidates[index as usize])));
            self.fate(runnable, worker, &launch, oracle)
        };
        let mut fates = Vec::new();
        map_in_order(0..candidates.len() as u64, workers, fate_of, |fate| {
            fates.push(fate?);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(fates)
    }

    fn fate(
        &self,
        runnable: &Runnable<'_>,
        worker: &mut Worker,
        launch: &Launch,
        oracle: &[Case],
    ) -> Result<Fate> {
        for test in self.tests {
            match runnable.run(worker, launch, &test.case)? {
                None => return Ok(Fate::Undecided),
                Some(observed) if !observed.passed() => return Ok(Fate::Caught),
                Some(_) => {}
            }
        }
        for case in oracle {
            match runnable.run(worker, launch, case)? {
                None => return Ok(Fate::Undecided),
                Some(observed) if !observed.passed() => return Ok(Fate::Survives(case.clone())),
                Some(_) => {}
            }
        }
        Ok(Fate::SeemsRight)
    }
}

/// The solution in the file at `path`, if it is right and has a dialect.
pub(crate) fn right_solution(path: &Path, settings: &Settings) -> Result<Solution> {
    let subject = Subject::File { file: ListedFile::at(path), neighbours: Some(Owner::User) };
    let plan = Plan { built_in: DEFAULT_CASES, ..Plan::EMPTY };
    let judgement = judge::verify(&subject, &plan, settings, &|_| {});
    let (verdict, path) = (judgement.verdict(), path.display());
    judgement.error.map_or(Ok(()), Err)?;
    let code = verdict.code();
    match judgement.solution {
        _ if verdict != Verdict::Accepted => Err(Error::Usage(phrase!(
            "--against needs a right solution, but {path} is {code}; `verify` shows why",
            "--against에는 맞는 풀이가 필요한데 {path} 파일은 {code}입니다. verify로 이유를 확인하세요"
        ))),
        Some(solution)
            if solution.language.dialect().is_some()
                && solution.in_use().syntax().nodes().count() <= MOST_NODES =>
        {
            Ok(solution)
        }
        _ => Err(Error::Usage(phrase!(
            "--against takes Python, C, C++, Java or JavaScript, of up to about 1,000 lines",
            "--against에는 약 1,000줄 이하의 Python, C, C++, Java, JavaScript 풀이만 쓸 수 있습니다"
        ))),
    }
}
