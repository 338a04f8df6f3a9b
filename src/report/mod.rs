//! Results as text, JSON, CSV and pages. Nothing here prints or writes.

pub(crate) mod brief;
pub(crate) mod class;
pub(crate) mod confinement;
pub(crate) mod coverage;
pub(crate) mod doctor;
mod failure;
mod fix;
pub(crate) mod game;
pub(crate) mod json;
pub(crate) mod lang;
mod mark;
pub(crate) mod pages;
pub(crate) mod problem;
mod quote;
pub(crate) mod screen;
pub(crate) mod solution;
pub(crate) mod steps;
mod style;
pub(crate) mod suite;
pub(crate) mod table;
mod words;

use std::path::PathBuf;

use crate::judge::judgement::Judgement;
use crate::repair::fix::FixSearch;

/// All that is known of one solution.
pub(crate) struct Report {
    pub judgement: Judgement,
    pub fix: FixSearch,
    pub saved: Saved,
}

/// Where a report's files are, and the commands that carry on from it.
#[derive(Default)]
pub(crate) struct Saved {
    pub repro: Option<PathBuf>,
    pub mended: Option<PathBuf>,
    pub replay_command: Option<String>,
    pub fix_command: Option<String>,
}
