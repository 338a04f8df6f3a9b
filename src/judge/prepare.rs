//! From a submission to one program that runs: which of its programs, and with which adaptations.

use std::collections::BTreeSet;
use std::thread::Scope;

use crate::error::{Error, Result};
use crate::files::container::Container;
use crate::files::read::{read, read_file};
use crate::game::engine::solve;
use crate::language::{Program, Solution, command};
use crate::pattern::pattern;
use crate::phrase::{Phrase, phrase};
use crate::process::{End, interrupt};
use crate::run::executor::FIRST_PATIENCE;
use crate::run::observation::Reading;
use crate::run::plan::samples;
use crate::run::settings::Settings;
use crate::run::worker::Worker;
use crate::search::diagnose::reply::Reply;
use crate::submission::programs::{ProgramText, programs};
use crate::submission::subject::{Subject, Submission};

/// How many of a submission's programs are tried on the samples.
const MOST_TRIED: usize = 12;

pub(super) struct Prepared {
    /// `None` for a command.
    pub solution: Option<Solution>,
    /// Or the compiler's messages.
    pub program: Result<Program, Phrase>,
}

/// The program that is judged, among those of a submission.
pub(super) struct Choice {
    pub subject: Subject,
    /// Its number in a file of several, counted from 1.
    pub number: Option<usize>,
    pub note: Option<Phrase>,
    pub prepared: Result<Prepared>,
}

/// How well a program does on the samples. Better is greater.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fitness {
    right: usize,
    /// A program that does not get its input gives the same answer to each, or none.
    distinct_answers: usize,
    clean_exits: usize,
    finds_its_files: bool,
}

/// How far one of several programs got. Further is greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Unreadable,
    NotRun,
    Ran(Fitness),
}

/// The first program that passes the samples; failing that, the one that does best.
pub(super) fn choose<'s>(
    submission: &Submission,
    settings: &'s Settings,
    scope: &'s Scope<'s, '_>,
) -> Choice {
    let options: Vec<_> = submission
        .subjects
        .iter()
        .flat_map(|subject| options_in(subject, settings))
        .take(MOST_TRIED)
        .collect();
    let is_only = options.len() == 1;
    let mut best: Option<(Standing, Choice)> = None;
    for (subject, number, note, text) in options {
        let prepared = text.and_then(|text| match (text, subject) {
            (Some(text), _) => prepare(&text, settings, is_only.then_some(scope)),
            (None, _) => {
                Ok(Prepared { solution: None, program: Ok(command::program(&subject.name())?) })
            }
        });
        let measure = |prepared: &Prepared| {
            let program = prepared.program.as_ref().ok().filter(|_| !is_only)?;
            fitness(prepared.solution.as_ref()?, program, settings).ok()
        };
        let standing = match &prepared {
            Ok(prepared) => measure(prepared).map_or(Standing::NotRun, Standing::Ran),
            Err(_) => Standing::Unreadable,
        };
        if best.as_ref().is_none_or(|(best, _)| standing > *best) {
            best = Some((standing, Choice { subject: subject.clone(), number, note, prepared }));
        }
        if matches!(standing, Standing::Ran(fitness) if fitness.right == samples().len()) {
            break;
        }
    }
    let choice = best.expect("a submission has a subject, and each subject an option").1;
    Choice { prepared: interrupt::check().and(choice.prepared), ..choice }
}

type Choosable<'a> = (&'a Subject, Option<usize>, Option<Phrase>, Result<Option<ProgramText>>);

/// The programs of one subject, the last first: earlier ones are likely to be drafts.
fn options_in<'a>(subject: &'a Subject, settings: &Settings) -> Vec<Choosable<'a>> {
    let found = match subject {
        Subject::Command(_) => return vec![(subject, None, None, Ok(None))],
        Subject::Nothing(_, reason) => Err(Error::Usage(reason.clone())),
        Subject::File { file, .. } => read_solution(&file.real)
            .and_then(|bytes| Container::new(file.name(), bytes))
            .and_then(|container| programs(container, subject.folder(), settings.language)),
    };
    let found = found.and_then(|found| match (settings.program, found.len(), subject.name()) {
        (Some(number), count, name) if number > count => Err(Error::Usage(phrase!(
            "--program is {number}, but {name} holds only {count}",
            "--program 값이 {number}인데 {name}의 프로그램은 {count}개뿐입니다"
        ))),
        _ => Ok(found),
    });
    let found = match found {
        Ok(found) => found,
        Err(error) => return vec![(subject, None, None, Err(error))],
    };
    let count = found.len();
    let option = |(text, number): (ProgramText, usize)| {
        let note = text.place.as_ref().map(|place| match count {
            1 => phrase!("Judged {place}.", "{place}를 채점했습니다.", place = place),
            _ => phrase!(
                "The file holds {count} programs. Judged number {number}, {place}; --program N chooses another.",
                "파일에 프로그램이 {count}개 있습니다. {number}번({place})을 채점했습니다. 다른 것은 --program N으로 고르세요.",
                place = place
            ),
        });
        (subject, (count > 1).then_some(number), note, Ok(Some(text)))
    };
    let numbered = found.into_iter().zip(1..count + 1).rev();
    numbered
        .filter(|(_, number)| settings.program.is_none_or(|chosen| chosen == *number))
        .map(option)
        .collect()
}

/// A shell's `<(…)` and standard input have a writer. Any other pipe may never get one.
fn read_solution(path: &std::path::Path) -> Result<Vec<u8>> {
    if path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd") || path == "/dev/stdin" {
        read(path)
    } else {
        read_file(path)
    }
}

/// Builds a text, with the fewest adaptations under which it does best on the samples.
/// Given a `scope`, the sanitizers' build is made beside it, to be found in the cache later.
pub(super) fn prepare<'s>(
    text: &ProgramText,
    settings: &'s Settings,
    scope: Option<&'s Scope<'s, '_>>,
) -> Result<Prepared> {
    let solution = Solution::new(
        text.excerpt.clone(),
        text.language,
        settings.compiler.as_deref(),
        settings.memory_limit,
    )?;
    if let Some(scope) = scope.filter(|_| settings.sanitizes && settings.jobs > 1) {
        let solution = solution.clone();
        scope.spawn(move || drop(solution.build_sanitized(false)));
    }
    let (mut solution, mut program) = solution.build_with_repairs()?;

    // Naming a file proves nothing: many solutions open it only away from the judge.
    let mut best = None;
    for alternative in solution.alternatives() {
        let Ok(current) = &program else { break };
        let standing = best.map_or_else(|| fitness(&solution, current, settings), Ok)?;
        best = Some(standing);
        if standing.right == samples().len() {
            break;
        }
        if let Ok(other) = alternative.build()?
            && let measured = fitness(&alternative, &other, settings)?
            && measured > standing
        {
            (solution, program, best) = (alternative, Ok(other), Some(measured));
        }
    }
    Ok(Prepared { solution: Some(solution), program })
}

fn fitness(solution: &Solution, program: &Program, settings: &Settings) -> Result<Fitness> {
    let lacks_file = pattern(
        "(?i)no such file|FileNotFound|NoSuchFile|ENOENT|(could not|cannot) find|No module named|permission denied",
    );
    let mut worker = Worker::new(settings.is_confined)?;
    worker.reading = Reading::LastNumber;
    // A slow program must get far enough to show what it reads.
    let limits = settings.limits(Some(solution)).shortened(2 * FIRST_PATIENCE);
    let (mut fitness, mut answers) =
        (Fitness { finds_its_files: true, ..Fitness::default() }, BTreeSet::new());
    for case in samples() {
        let observed = worker.run_fresh(&program.launch, case, limits)?;
        if let Reply::Number(answer) = observed.reply {
            answers.insert(answer);
            fitness.right += usize::from(answer == solve(case).second);
        }
        fitness.clean_exits += usize::from(observed.run.end == End::Exited(0));
        fitness.finds_its_files &= !lacks_file.is_match(&observed.stderr());
        if observed.verdict.is_limit() {
            break;
        }
    }
    Ok(Fitness { distinct_answers: answers.len(), ..fitness })
}
