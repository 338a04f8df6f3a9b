//! The programs of a subject that may be the one to judge.

use super::programs::{ProgramText, programs};
use super::subject::Subject;
use crate::error::{Error, Result};
use crate::files::container::Container;
use crate::files::read::{read, read_file};
use crate::oracle::phrase::{Phrase, phrase};
use crate::run::settings::Settings;

#[derive(Clone)]
pub(crate) struct Contender {
    /// Its number in a file of several, counted from 1.
    pub number: Option<usize>,
    /// How many programs its file has.
    pub count: usize,
    /// `None` for a command.
    pub text: Result<Option<ProgramText>>,
}

/// The last program of its file that is about this exercise, since earlier ones are likely to be
/// drafts. There is at least one.
pub(crate) fn contenders(subject: &Subject, settings: &Settings) -> Vec<Contender> {
    let alone = |text| vec![Contender { number: None, count: 1, text }];
    let texts = match programs_in(subject, settings) {
        Ok(texts) if texts.is_empty() => return alone(Ok(None)),
        Ok(texts) => texts,
        Err(error) => return alone(Err(error)),
    };
    let (count, name) = (texts.len(), subject.name());
    if let Some(number) = settings.program
        && number > count
    {
        return alone(Err(Error::Usage(phrase!(
            "--program is {number}, but {name} holds only {count}",
            "--program 값이 {number}인데 {name}의 프로그램은 {count}개뿐입니다"
        ))));
    }

    // A notebook's cells can be grouped into programs in several ways. Each grouping that ends
    // where the last program does, or is a part of it, is a contender.
    let last = &texts
        [settings.draft.map_or_else(|| last_about_snake(&texts), |number| number.min(count) - 1)];
    let ends_alike = |text: &ProgramText| text.excerpt.places.last() == last.excerpt.places.last();
    let is_last = Vec::from_iter(texts.iter().map(|it| ends_alike(it) || it.is_part_of(last)));

    let mut contenders = Vec::new();
    for (index, text) in texts.into_iter().enumerate().rev() {
        let number = index + 1;
        if settings.program.map_or(is_last[index], |chosen| chosen == number) {
            contenders.push(Contender {
                number: (count > 1).then_some(number),
                count,
                text: Ok(Some(text)),
            });
        }
    }
    contenders
}

/// The numbers of a file's programs, without those that are only a part of another.
pub(crate) fn drafts(subject: &Subject, settings: &Settings) -> Vec<usize> {
    let texts = programs_in(subject, settings).unwrap_or_default();
    let is_a_part = |text: &ProgramText| texts.iter().any(|other| text.is_part_of(other));
    (1..=texts.len()).filter(|number| !is_a_part(&texts[number - 1])).collect()
}

/// A command has none.
fn programs_in(subject: &Subject, settings: &Settings) -> Result<Vec<ProgramText>> {
    match subject {
        Subject::Command(_) => Ok(Vec::new()),
        Subject::Nothing(_, reason) => Err(Error::Usage(reason.clone())),
        Subject::File { file, .. } => {
            let container = Container::new(file.name(), read_solution(&file.real)?)?;
            programs(container, subject.folder(), settings.language)
        }
    }
}

/// If none looks like one, the last of all.
fn last_about_snake(texts: &[ProgramText]) -> usize {
    texts.iter().rposition(ProgramText::is_about_snake).unwrap_or(texts.len() - 1)
}

impl Contender {
    /// Says which program it is, if its file is more than that.
    pub fn note(&self) -> Option<Phrase> {
        let place = self.text.as_ref().ok()?.as_ref()?.place.as_ref()?;
        Some(note(place, self.number, self.count))
    }
}

fn note(place: &Phrase, number: Option<usize>, count: usize) -> Phrase {
    let Some(number) = number else {
        return phrase!("Judged {place}.", "{place}를 채점했습니다.", place = place);
    };
    phrase!(
        "The file holds {count} programs. Judged number {number}, {place}; --program N chooses another.",
        "파일에 프로그램이 {count}개 있습니다. {number}번({place})을 채점했습니다. 다른 것은 --program N으로 고르세요.",
        place = place
    )
}

/// A shell's `<(…)` and standard input have a writer. Any other pipe may never get one.
fn read_solution(path: &std::path::Path) -> Result<Vec<u8>> {
    if path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd") || path == "/dev/stdin" {
        read(path)
    } else {
        read_file(path)
    }
}
