//! Tells a program that was written for another exam's input and output.

use crate::error::Result;
use crate::language::Solution;
use crate::language::syntax::Node;
use crate::oracle::finding::cause::Cause;
use crate::run::executor::Executor;
use crate::run::observation::Reading;
use crate::run::plan::samples;

/// Recognises a program that reads a count of cases first, and prints `#1 9`. Solutions are only
/// ever given canonical text, so that is told from its code and its failing every sample.
pub(super) fn other_template(
    executor: &mut Executor<'_>,
    solution: &Solution,
) -> Result<Option<Cause>> {
    let syntax = solution.syntax();
    let is_numbering = |text: &str| {
        let contents = text.trim_start_matches(['f', '$']).get(1..).unwrap_or_default();
        contents.strip_prefix('#').is_some_and(|rest| rest.starts_with(['{', '%', '$', '"', '\'']))
    };
    // The same character may stand for a wall on a board.
    let is_compared = |string: Node<'_>| {
        string.parent().is_some_and(|parent| {
            parent.kind() == "list"
                || parent.children().any(|word| ["==", "!=", "="].contains(&word.text()))
        })
    };
    let Some(numbering) =
        syntax.strings().find(|string| is_numbering(string.text()) && !is_compared(*string))
    else {
        return Ok(None);
    };
    for case in samples() {
        let observed = executor.run(case, executor.quick_limits)?;
        let is_numbered_once =
            observed.run.stdout.iter().filter(|&&byte| byte == b'#').count() <= 1;
        if is_numbered_once && Reading::LAST_NUMBER.reply(&observed.run.stdout).is_right(case) {
            return Ok(None);
        }
    }
    Ok(Some(Cause::OtherTemplate { line: solution.excerpt.place(numbering.line()).1 }))
}
