//! The `doctor` command.

use super::console::Console;
use super::progress::ProgressLine;
use super::status::Status;
use crate::error::Result;
use crate::judge::doctor::examine;
use crate::language::LANGUAGES;
use crate::oracle::phrase::Phrase;
use crate::process::interrupt;
use crate::process::probe::Probe;
use crate::report;
use crate::run::settings::Settings;

pub(super) fn doctor(console: Console) -> Result<Status> {
    interrupt::install()?;
    let probe = Probe::run()?;
    let confinement = probe.confinement(Vec::new());
    let settings = Settings { jobs: 1, is_cold: true, confinement, ..Settings::default() };
    let progress = ProgressLine::new(console.lang);
    let mut languages = Vec::new();
    for (&language, done) in LANGUAGES.iter().zip(0..) {
        progress.show(
            || Phrase::verbatim(language.profile().name),
            Some((done, LANGUAGES.len() as u64)),
        );
        languages.push((language, examine(language, &settings)));
        interrupt::check()?;
    }
    drop(progress);
    console
        .print(report::doctor::text(&languages, &probe, console.lang))
        .map(|()| Status::AllIsWell)
}
