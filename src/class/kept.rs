//! Results that are kept for a rerun, each under a key of all that decided it.

use std::path::{Path, PathBuf};
use std::{env, fs, mem};

use super::results::Record;
use crate::files::container::Container;
use crate::files::read::read_file;
use crate::files::write::write;
use crate::language::syntax::Syntax;
use crate::language::{Toolchain, companions, reaches_outside};
use crate::oracle::store::digest::digest;
use crate::process::Confinement;
use crate::run::settings::Settings;
use crate::session::Session;
use crate::session::repros::folder_name;
use crate::submission::programs::programs;
use crate::submission::subject::{Subject, Submission};

/// Below the folder for repros. It can be deleted at any time.
const FOLDER: &str = ".results";

pub(super) struct Kept<'a> {
    session: &'a Session<'a>,
    conditions: String,
    reuses: bool,
}

impl<'a> Kept<'a> {
    pub fn new(session: &'a Session<'a>, reuses: bool) -> Self {
        Self { session, conditions: conditions(session), reuses }
    }

    pub fn recall_or(&self, submission: &Submission, judge: impl FnOnce() -> Record) -> Record {
        let Some(own) = fingerprint(submission, &self.session.settings) else {
            return judge();
        };
        let key = format!("{} {own} {:?}", self.conditions, submission.student);
        let path = self.path(submission);
        if self.reuses
            && let Some(record) = recall(&path, &key)
        {
            return record;
        }
        let record = judge();
        // An older result must not outlive one that is not kept.
        drop(fs::remove_file(&path));
        if record.is_repeatable
            && let Ok(bytes) = serde_json::to_vec(&(key, &record))
        {
            // If it cannot be kept, it is judged again next time.
            drop(write(&path, &bytes));
        }
        record
    }

    fn path(&self, submission: &Submission) -> PathBuf {
        self.session.out.join(FOLDER).join(format!("{}.json", folder_name(&submission.subjects[0])))
    }
}

fn recall(path: &Path, key: &str) -> Option<Record> {
    let (kept_under, mut record): (String, Record) =
        serde_json::from_slice(&fs::read(path).ok()?).ok()?;
    let has_its_repro = record.row.repro.as_ref().is_none_or(|repro| repro.is_dir());
    record.is_reused = true;
    (kept_under == key && has_its_repro).then_some(record)
}

/// All that bears on a result, besides the submission. The settings and the plan go in whole, so
/// that a new one cannot be forgotten.
fn conditions(session: &Session<'_>) -> String {
    let program = env::current_exe().and_then(|path| path.metadata()).ok();
    let build = program.map(|program| (program.len(), program.modified().ok()));
    // Which paths are private changes with each student who is added, and decides no other's result.
    let confinement = mem::discriminant(&session.settings.confinement);
    let settings = Settings { jobs: 0, confinement: Confinement::Off, ..session.settings.clone() };
    let parts = [
        format!("{} {build:?}", env!("CARGO_PKG_VERSION")),
        format!("{settings:?} {confinement:?} {:?} {:?}", session.plan, session.lang),
        // The commands in a report hold these.
        format!("{:?} {:?} {:?}", env::current_dir().ok(), session.out, env::args_os().next()),
    ];
    digest(parts.iter().map(String::as_bytes))
}

/// What changes whenever a submission's code or tools do. `None` if that cannot be told.
fn fingerprint(submission: &Submission, settings: &Settings) -> Option<String> {
    let mut parts: Vec<Vec<u8>> = Vec::new();
    for subject in &submission.subjects {
        let Subject::File { file, .. } = subject else { return None };
        let bytes = read_file(&file.real).ok()?;
        parts.extend([file.name().into_bytes(), bytes.clone()]);
        let container = Container::new(file.name(), bytes).ok()?;
        for program in programs(container, None, settings.language).ok()? {
            let profile = program.language.profile();
            let toolchain = Toolchain::find(&profile.tools, settings.compiler.as_deref()).ok()?;
            parts.push(toolchain.identity.into_bytes());
            let syntax = Syntax::parse(profile.grammar, program.excerpt.text.clone());
            // A file from outside its folder could change unseen.
            if reaches_outside(program.language, &syntax, subject.folder().as_ref()) {
                return None;
            }
            let Some(folder) = subject.folder() else { continue };
            for (path, bytes) in companions(program.language, &syntax, &folder) {
                parts.extend([path.into_os_string().into_encoded_bytes(), bytes.to_vec()]);
            }
        }
    }
    Some(digest(parts.iter().map(Vec::as_slice)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::lang::Lang;
    use crate::run::plan::Plan;

    #[test]
    fn settings_and_the_plan_change_the_key_but_the_number_of_jobs_does_not() {
        let key = |settings, seed| {
            let plan = Plan { built_in: 9, seed, ..Plan::EMPTY };
            conditions(&Session::new(settings, plan, PathBuf::new(), Lang::English))
        };
        let plain = key(Settings::default(), 0);
        assert_eq!(key(Settings { jobs: 8, ..Settings::default() }, 0), plain);
        assert_ne!(key(Settings { is_strict: true, ..Settings::default() }, 0), plain);
        assert_ne!(key(Settings::default(), 1), plain);
    }
}
