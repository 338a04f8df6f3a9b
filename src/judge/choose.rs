//! Which of a file's programs is judged. That takes running them on the samples.

use std::thread::Scope;

use super::prepare::{Fitness, Prepared, fitness, prepare};
use crate::error::Result;
use crate::language::command;
use crate::oracle::phrase::Phrase;
use crate::process::interrupt;
use crate::run::patience::FIRST_PATIENCE;
use crate::run::plan::samples;
use crate::run::settings::Settings;
use crate::run::worker::Worker;
use crate::submission::contenders::{Contender, contenders};
use crate::submission::subject::Subject;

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
enum Merit {
    Unreadable,
    NotRun,
    Ran(Fitness),
}

impl Merit {
    fn passes_the_samples(self) -> bool {
        matches!(self, Self::Ran(fitness) if fitness.passes_the_samples())
    }

    fn answers_its_input(self) -> bool {
        matches!(self, Self::Ran(fitness) if !fitness.ignores_its_input())
    }
}

/// The first program that passes the samples; failing that, the one that does best.
pub(super) fn choose<'s>(
    subject: &Subject,
    settings: &'s Settings,
    scope: &'s Scope<'s, '_>,
) -> Choice {
    let mut contenders = contenders(subject, settings);
    contenders.truncate(MOST_TRIED);
    let choice = if contenders.len() == 1 && !has_several_cells(&contenders[0]) {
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
    let mut best: Option<(Merit, Choice)> = None;
    for contender in contenders {
        let mut choice = prepared(subject, contender.clone(), settings, None);
        let mut merit = merit_of(&choice, settings);
        if !merit.passes_the_samples()
            && let Some(leaner) = without_failing_cells(subject, contender, &choice, settings)
        {
            let leaner_merit = merit_of(&leaner, settings);
            // If the cell was a real part of the program, the rest gives no answers without it.
            // Then the cell stays, and its error is reported.
            if leaner_merit > merit && leaner_merit.answers_its_input() {
                (choice, merit) = (leaner, leaner_merit);
            }
        }
        if merit.passes_the_samples() {
            return choice;
        }
        if best.as_ref().is_none_or(|(best, _)| merit > *best) {
            best = Some((merit, choice));
        }
    }
    best.expect("each subject has a contender").1
}

fn has_several_cells(contender: &Contender) -> bool {
    let Ok(Some(text)) = &contender.text else { return false };
    let cell = |place: Option<&(usize, usize)>| place.map(|&(cell, _)| cell);
    cell(text.excerpt.places.first()) != cell(text.excerpt.places.last())
}

/// In a notebook, a cell that fails does not stop the others. So each is left out in turn.
fn without_failing_cells(
    subject: &Subject,
    mut contender: Contender,
    whole: &Choice,
    settings: &Settings,
) -> Option<Choice> {
    let mut leaner = None;
    while let Some(cell) = failing_cell(leaner.as_ref().unwrap_or(whole), settings) {
        let text = contender.text.ok()??;
        if !text.excerpt.has_document(cell) {
            return None;
        }
        contender.text = Ok(Some(text.with_cells(|kept| kept != cell)?));
        leaner = Some(prepared(subject, contender.clone(), settings, None));
    }
    leaner
}

/// The cell that does not compile, or that is running when the first sample crashes. It counts from 0.
fn failing_cell(choice: &Choice, settings: &Settings) -> Option<usize> {
    let Ok(Prepared { solution: Some(solution), program }) = &choice.prepared else { return None };
    let messages = match program {
        Err(rejection) => rejection.raw().to_owned(),
        Ok(program) => {
            let limits = settings.limits(Some(solution)).shortened(FIRST_PATIENCE);
            let mut worker = Worker::new(&settings.confinement).ok()?;
            let observed = worker.run_fresh(&program.launch, samples()[0], limits).ok()?;
            observed.stderr().into_owned()
        }
    };
    let line = *solution.lines_named_in(&messages).first()?;
    solution.excerpt.places.get(line.checked_sub(1)?).map(|&(cell, _)| cell)
}

fn prepared<'s>(
    subject: &Subject,
    contender: Contender,
    settings: &'s Settings,
    scope: Option<&'s Scope<'s, '_>>,
) -> Choice {
    let (number, note) = (contender.number, contender.note());
    let prepared = contender.text.and_then(|text| match text {
        Some(text) => prepare(&text, settings, scope),
        None => Ok(Prepared {
            solution: None,
            program: Ok(command::program(&subject.name(), &settings.confinement)?),
        }),
    });
    Choice { number, note, prepared }
}

fn merit_of(choice: &Choice, settings: &Settings) -> Merit {
    match &choice.prepared {
        Err(_) => Merit::Unreadable,
        Ok(Prepared { solution: Some(solution), program: Ok(program) }) => {
            fitness(solution, program, settings).map_or(Merit::NotRun, Merit::Ran)
        }
        Ok(_) => Merit::NotRun,
    }
}
