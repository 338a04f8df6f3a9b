//! Judges solutions under one set of options, showing progress and saving repros.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use indicatif::ProgressBar;

use super::args::Judging;
use super::console::Console;
use super::repros;
use crate::error::{Error, Result};
use crate::parallel::find_first;
use crate::phrase::phrase;
use crate::process::{confinement_gap, interrupt};
use crate::report::{inert, json, solution};
use crate::verify::{self, Plan, Progress, Report, Settings, Stage, Subject};
use crate::warning::Warning;

pub(super) struct Session<'a> {
    options: &'a Judging,
    settings: Settings,
    confinement_warning: Option<Warning>,
    console: Console,
}

impl<'a> Session<'a> {
    pub fn start(options: &'a Judging, sanitizes: bool, console: Console) -> Result<Self> {
        interrupt::install()?;
        let settings = Settings {
            jobs: options.jobs.count(),
            is_cold: options.cold,
            is_strict: options.strict,
            is_confined: !options.no_confine,
            sanitizes,
            language: options.language,
            compiler: options.compiler.clone(),
            time_limit: options.time_limit,
            memory_limit: options.memory_limit,
        };
        let gap = confinement_gap().filter(|_| settings.is_confined);
        Ok(Self {
            options,
            settings,
            confinement_warning: gap.map(|gap| Warning::new("unconfined", gap)),
            console,
        })
    }

    pub fn describe(&self, report: &Report) -> String {
        let command = repros::replay_command(report, self.options);
        if self.options.json {
            json::line(report, &command)
        } else {
            solution::text(report, &command, self.console.lang)
        }
    }

    fn judge(
        &self,
        subject: &Subject,
        plan: &Plan<'_>,
        jobs: usize,
        progress: Progress<'_>,
    ) -> Report {
        let mut report =
            verify::verify(subject, plan, &Settings { jobs, ..self.settings.clone() }, progress);
        report.warnings.extend(self.confinement_warning.clone().filter(|_| report.tally.cases > 0));
        match repros::save(&report, self.options, self.console.lang) {
            Ok(folder) => report.repro = folder,
            Err(error) => report.error = report.error.or(Some(error)),
        }
        report
    }

    pub fn judge_one(&self, subject: &Subject, plan: &Plan<'_>) -> Report {
        let bar = self.console.progress(plan.len(), &phrase!("building", "빌드 중"));
        self.judge(subject, plan, self.settings.jobs, &|stage| self.show(&bar, stage))
    }

    fn show(&self, bar: &ProgressBar, stage: Stage) {
        if bar.is_hidden() {
            return;
        }
        let activity = match stage {
            Stage::Judging { done } => {
                bar.set_position(done);
                phrase!("judging", "채점 중")
            }
            Stage::Shrinking => phrase!("shrinking", "반례 줄이는 중"),
            Stage::Diagnosing => phrase!("diagnosing", "진단 중"),
            Stage::Sanitizing => {
                phrase!("looking for undefined behaviour", "정의되지 않은 동작 검사 중")
            }
        };
        bar.set_message(activity.get(self.console.lang).to_owned());
    }

    /// Judges several at once. JSON lines are printed as soon as those before them are.
    pub fn judge_class(&self, subjects: &[Subject], plan: &Plan<'_>) -> Result<Vec<Report>> {
        let lanes = self.settings.jobs.min(subjects.len());
        let bar = self.console.progress(subjects.len() as u64, &phrase!("judging", "채점 중"));
        let results = Mutex::new((Vec::new(), BTreeMap::new()));
        let stop = find_first(0..subjects.len() as u64, &mut vec![(); lanes], |(), index| {
            let subject = &subjects[index as usize];
            bar.set_message(inert::line(subject.name()));
            let earlier = repros::earlier(subject, &self.options.out);
            let report = self.judge(
                subject,
                &Plan { earlier: &earlier, ..*plan },
                self.settings.jobs / lanes,
                &|_| {},
            );
            bar.inc(1);

            let (finished, waiting) = &mut *results.lock().unwrap_or_else(PoisonError::into_inner);
            waiting.insert(index as usize, report);
            while let Some(report) = waiting.remove(&finished.len()) {
                let printed = self
                    .options
                    .json
                    .then(|| bar.suspend(|| self.console.print(self.describe(&report))));
                finished.push(report);
                if let Some(Err(error)) = printed {
                    return Some(error);
                }
            }
            interrupt::check().err()
        });
        match stop {
            None | Some((_, Error::Interrupted)) => {
                Ok(results.into_inner().unwrap_or_else(PoisonError::into_inner).0)
            }
            Some((_, error)) => Err(error),
        }
    }
}
