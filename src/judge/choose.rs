//! Which of a file's programs is judged. That takes running them on the samples.

use std::thread::Scope;

use super::prepare::{Fitness, Prepared, fitness, prepare};
use crate::error::Result;
use crate::input::submission::contenders::{Contender, contenders};
use crate::input::submission::subject::Subject;
use crate::language::command;
use crate::oracle::phrase::Phrase;
use crate::run::process::interrupt;
use crate::run::settings::Settings;

/// How many of a file's programs are tried on the samples.
const MOST_TRIED: usize = 12;

pub(super) struct Choice {
    /// Its number in a file of several, counted from 1.
    pub number: Option<usize>,
    pub note: Option<Phrase>,
    pub prepared: Result<Prepared>,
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
    subject: &Subject,
    settings: &'s Settings,
    scope: &'s Scope<'s, '_>,
) -> Choice {
    let mut contenders = contenders(subject, settings);
    contenders.truncate(MOST_TRIED);
    let choice = if contenders.len() == 1 {
        prepared(subject, contenders.remove(0), settings, Some(scope))
    } else {
        best_on_the_samples(subject, contenders, settings)
    };
    Choice { prepared: interrupt::check().and(choice.prepared), ..choice }
}

fn best_on_the_samples(
    subject: &Subject,
    contenders: Vec<Contender>,
    settings: &Settings,
) -> Choice {
    let mut best: Option<(Standing, Choice)> = None;
    for contender in contenders {
        let choice = prepared(subject, contender, settings, None);
        let standing = standing(&choice, settings);
        if matches!(standing, Standing::Ran(fitness) if fitness.passes_the_samples()) {
            return choice;
        }
        if best.as_ref().is_none_or(|(best, _)| standing > *best) {
            best = Some((standing, choice));
        }
    }
    best.expect("each subject has a contender").1
}

fn prepared<'s>(
    subject: &Subject,
    Contender { number, note, text }: Contender,
    settings: &'s Settings,
    scope: Option<&'s Scope<'s, '_>>,
) -> Choice {
    let prepared = text.and_then(|text| match text {
        Some(text) => prepare(&text, settings, scope),
        None => Ok(Prepared {
            solution: None,
            program: Ok(command::program(&subject.name(), &settings.confinement)?),
        }),
    });
    Choice { number, note, prepared }
}

fn standing(choice: &Choice, settings: &Settings) -> Standing {
    match &choice.prepared {
        Err(_) => Standing::Unreadable,
        Ok(Prepared { solution: Some(solution), program: Ok(program) }) => {
            fitness(solution, program, settings).map_or(Standing::NotRun, Standing::Ran)
        }
        Ok(_) => Standing::NotRun,
    }
}
