//! Judges solutions under one set of options, and saves their repros.

mod command;
pub(crate) mod ledger;
pub(crate) mod outputs;
pub(crate) mod repros;

use std::path::PathBuf;

use crate::judge;
use crate::language::adapt::warning::Warning;
use crate::oracle::game::case::Case;
use crate::process::probe::Probe;
use crate::repair::fix::{self, Ending, FixSearch, OnGain};
use crate::report::lang::Lang;
use crate::report::{Report, Saved, confinement};
use crate::run::plan::Plan;
use crate::run::settings::{Progress, Settings};
use crate::submission::subject::Subject;

pub(crate) const DEFAULT_OUT: &str = "snake-oracle.out";

#[derive(Clone)]
pub(crate) struct Session<'a> {
    pub settings: Settings,
    pub plan: Plan<'a>,
    /// The folder for repros.
    pub out: PathBuf,
    pub lang: Lang,
    /// What solutions can do here that confinement should stop. Each report warns of it.
    pub probe: Option<Probe>,
}

impl<'a> Session<'a> {
    pub fn new(settings: Settings, plan: Plan<'a>, out: PathBuf, lang: Lang) -> Self {
        Self { settings, plan, out, lang, probe: None }
    }

    /// The counterexample is saved before any search for a fix starts.
    pub fn find_verdict(&self, subject: &Subject, jobs: usize, progress: Progress<'_>) -> Report {
        let settings = Settings { jobs, ..self.settings.clone() };
        let plan = Plan { earlier: &self.earlier(subject), ..self.plan };
        let mut judgement = judge::verify(subject, &plan, &settings, progress);
        if judgement.tally.cases > 0
            && let Some(gap) = self.probe.as_ref().and_then(confinement::gap)
        {
            judgement.warnings.push(Warning::new("unconfined", gap));
        }
        let fix = FixSearch::prospect(&judgement, settings.fix_effort > 0);
        let mut report = Report { judgement, fix, saved: Saved::default() };
        self.save(&mut report);
        report
    }

    pub fn will_search(&self, report: &Report) -> bool {
        let is_possible =
            matches!(report.fix, FixSearch::Available) && report.judgement.error.is_none();
        is_possible && self.settings.fix_effort > 0
    }

    pub fn search_for_fix(
        &self,
        report: &mut Report,
        jobs: usize,
        progress: Progress<'_>,
        on_gain: OnGain<'_>,
    ) {
        if !self.will_search(report) {
            return;
        }
        let settings = Settings { jobs, ..self.settings.clone() };
        let plan = Plan { earlier: &self.earlier(&report.judgement.subject), ..self.plan };
        match fix::search(&report.judgement, &plan, &settings, progress, on_gain) {
            Ok(searched) => report.fix = searched,
            Err(error) => report.judgement.error = Some(error),
        }
        if let FixSearch::NotFound { ending: Ending::Stopped(error), .. } = &report.fix {
            report.judgement.error = Some(error.clone());
        }
        self.save(report);
    }

    fn save(&self, report: &mut Report) {
        if let Err(error) = repros::save(report, self) {
            report.judgement.error.get_or_insert(error);
        }
    }

    /// The saved counterexamples, which are run first. A replay runs only what it was asked to.
    fn earlier(&self, subject: &Subject) -> Vec<Case> {
        let is_a_replay = self.plan.has_own_cases_only() && self.settings.duration.is_none();
        if is_a_replay { Vec::new() } else { repros::earlier(subject, &self.out) }
    }
}
