//! Judges solutions under one set of options, and saves their repros.

use super::args::Judging;
use super::console::Console;
use super::progress::ProgressLine;
use super::repros;
use super::status::Status;
use crate::error::{Error, Result};
use crate::judge::report::Report;
use crate::judge::{self, fix};
use crate::language::adapt::warning::Warning;
use crate::phrase::phrase;
use crate::process::interrupt;
use crate::report::doctor::confinement_gap;
use crate::report::json;
use crate::report::solution::{self, Saved};
use crate::run::plan::Plan;
use crate::run::settings::{Progress, Settings, Stage};
use crate::run::verdict::Verdict;
use crate::submission::subject::Submission;

pub(super) struct Session<'a> {
    pub options: &'a Judging,
    pub settings: Settings,
    pub plan: Plan<'a>,
    pub console: Console,
    /// Whether saved counterexamples are run first.
    pub uses_earlier: bool,
    confinement_warning: Option<Warning>,
}

impl<'a> Session<'a> {
    /// `extras` has the settings that only `verify` takes.
    pub fn start(
        options: &'a Judging,
        extras: Settings,
        plan: Plan<'a>,
        console: Console,
    ) -> Result<Self> {
        interrupt::install()?;
        let settings = Settings {
            jobs: options.jobs.count(),
            is_cold: options.cold,
            is_strict: options.strict,
            is_confined: !options.no_confine,
            language: options.language,
            compiler: options.compiler.clone(),
            program: options.program,
            time_limit: options.time_limit,
            memory_limit: options.memory_limit,
            ..extras
        };
        let gap = confinement_gap().filter(|_| settings.is_confined);
        Ok(Self {
            options,
            settings,
            plan,
            console,
            uses_earlier: true,
            confinement_warning: gap.map(|gap| Warning::new("unconfined", gap)),
        })
    }

    pub fn judge(
        &self,
        submission: &Submission,
        jobs: usize,
        progress: Progress<'_>,
    ) -> (Report, Saved) {
        let earlier = |subject: &_| {
            if self.uses_earlier { repros::earlier(subject, &self.options.out) } else { Vec::new() }
        };
        let mut report = judge::verify(
            submission,
            &self.plan,
            &earlier,
            &Settings { jobs, ..self.settings.clone() },
            progress,
        );
        report
            .judgement
            .warnings
            .extend(self.confinement_warning.clone().filter(|_| report.judgement.tally.cases > 0));
        let saved =
            repros::save(&report, self.options, self.console.lang).unwrap_or_else(|error| {
                report.judgement.error.get_or_insert(error);
                Saved::default()
            });
        (report, saved)
    }

    /// Judges with every job, and shows each stage.
    pub fn judge_alone(&self, submission: &Submission) -> (Report, Saved) {
        let line = ProgressLine::new(self.console.lang);
        line.show(|| phrase!("building", "빌드 중"), None);
        let seconds = fix::BUDGET.as_secs();
        self.judge(submission, self.settings.jobs, &|stage| match stage {
            Stage::Judging { done, of } => {
                line.show(|| phrase!("judging", "채점 중"), Some((done, of)))
            }
            Stage::Shrinking => line.show(|| phrase!("shrinking", "반례 줄이는 중"), None),
            Stage::Diagnosing => line.show(|| phrase!("diagnosing", "진단 중"), None),
            Stage::Sanitizing => line.show(
                || phrase!("looking for undefined behaviour", "정의되지 않은 동작 검사 중"),
                None,
            ),
            Stage::Scoring => line.show(|| phrase!("scoring", "점수 매기는 중"), None),
            Stage::Fixing { done, of } => line.show(
                || phrase!("trying edits, {seconds} s at most", "수정안 찾는 중(최대 {seconds}초)"),
                Some((done, of)),
            ),
            Stage::Proving => line.show(|| phrase!("proving a fix", "수정안 검증 중"), None),
        })
    }

    pub fn describe(&self, report: &Report, saved: &Saved) -> String {
        if self.options.json {
            json::line(&json::object(report, saved))
        } else {
            solution::text(report, saved, self.console.lang)
        }
    }

    /// Prints an error, but for an interrupt, which is said once at the very end.
    pub fn conclude(&self, verdict: Verdict, error: Option<&Error>) -> Status {
        error
            .iter()
            .filter(|error| !matches!(error, Error::Interrupted))
            .for_each(|error| self.console.complain(error));
        match (error, verdict) {
            (Some(error), _) => error.into(),
            (None, Verdict::Accepted) => Status::AllIsWell,
            (None, _) => Status::FaultFound,
        }
    }
}
