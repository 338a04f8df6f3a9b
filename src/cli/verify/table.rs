//! What `verify` shows while it judges many solutions, and their table.

use super::note_passed_over;
use crate::class::results::{Record, Results};
use crate::class::{Observer, judge_class};
use crate::cli::args;
use crate::cli::console::Console;
use crate::cli::progress::ProgressLine;
use crate::error::Result;
use crate::oracle::escape;
use crate::oracle::phrase::{Phrase, phrase};
use crate::report::class::{self, terminal};
use crate::session::Session;
use crate::submission::roster::Roster;
use crate::submission::subject::Submission;

struct ClassProgress<'a> {
    line: ProgressLine,
    count: usize,
    options: &'a args::Judging,
    console: Console,
}

impl Observer for ClassProgress<'_> {
    fn starts(&self, index: usize, submission: &Submission) {
        let count = Some((index as u64, self.count as u64));
        self.line.show(|| Phrase::verbatim(submission.name()), count);
    }

    fn finishes(&self, record: &Record) -> Result<()> {
        if self.options.prints_lines() {
            self.line.clear();
            self.console.print(if self.options.json {
                record.json_line()
            } else {
                record.brief.clone()
            })?;
        }
        Ok(())
    }
}

pub(super) fn judge_many(
    session: &Session<'_>,
    roster: &Roster,
    args: &args::Verify,
    console: Console,
) -> Result<Results> {
    for layout in &roster.layouts {
        tell(escape::line(class::layout(layout).get(console.lang)), args, console)?;
        layout.warning.iter().for_each(|warning| console.warn(warning));
    }
    let progress = ClassProgress {
        line: ProgressLine::new(console.lang),
        count: roster.submissions.len(),
        options: &args.judging,
        console,
    };
    let results = judge_class(session, &roster.submissions, !args.fresh, &progress)?;
    drop(progress);
    summarise(&results, roster, args, console)?;
    Ok(results)
}

/// Where standard output has a line for each solution, this goes to standard error.
pub(super) fn tell(text: String, args: &args::Verify, console: Console) -> Result<()> {
    if args.judging.prints_lines() {
        console.note(text);
        return Ok(());
    }
    console.print(text)
}

fn summarise(
    results: &Results,
    roster: &Roster,
    args: &args::Verify,
    console: Console,
) -> Result<()> {
    let (reused, judged) = (results.reused, results.rows.len() - results.reused);
    let rerun = phrase!(
        "Judged {judged}; {reused} are unchanged and keep their results. --fresh judges all again.",
        "{judged}개를 채점했고, 바뀌지 않은 {reused}개는 지난 결과를 그대로 썼습니다(모두 다시 채점: --fresh)."
    );
    if args.judging.prints_lines() {
        note_passed_over(roster, console);
        if reused > 0 {
            console.note(rerun.get(console.lang));
        }
        return Ok(());
    }
    if !roster.layouts.is_empty() {
        console.print("")?;
    }
    if !roster.passed_over.is_empty() {
        console.print(format!("{}\n", terminal::passed_over(&roster.passed_over, console.lang)))?;
    }
    terminal::lines(&results.rows, console.lang).try_for_each(|line| console.print(line))?;
    let has_repros = results.rows.iter().any(|row| row.repro.is_some());
    if reused > 0 || has_repros {
        console.print("")?;
    }
    if reused > 0 {
        console.say(&rerun)?;
    }
    if has_repros {
        let out = args.judging.out.display();
        console.say(&phrase!(
            "Each repro has a full report: {out}",
            "반례마다 자세한 보고서가 있습니다: {out}"
        ))?;
    }
    Ok(())
}
