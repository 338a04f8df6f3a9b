//! How often a draft with two to four slips is told a true cause. Name `tuned` or `unseen` for one half.
//!
//! The truth is what each of its slips does alone:
//! - a misreading is true if one of the slips alone has it, and false otherwise;
//! - a line, a symptom or debug output is an observation, and counts as a cause;
//! - with neither, the report has only the step and where to look, which does not count.

#[path = "support/slips.rs"]
mod slips;

use std::collections::HashMap;

use serde_json::Value;
use slips::{Draft, Half, chosen_halves, verify};

const DRAFTS_A_PROGRAM: usize = 4;

fn report(draft: &Draft) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--time-limit", "1", "--cases", "200"];
    verify(folder.path(), draft.slips[0].file, draft.source.as_bytes(), &flags).0
}

fn names(report: &Value) -> Vec<Value> {
    report["diagnosis"].as_array().unwrap().clone()
}

fn measure(half: &Half) {
    let mut alone = HashMap::new();
    let (mut drafts, mut with_true_cause, mut with_line_or_name, mut with_false_name) =
        (0, 0, 0, 0);
    for draft in (2..=4).flat_map(|count| half.drafts(count, DRAFTS_A_PROGRAM, 0)) {
        let told = report(&draft);
        let mut true_names = Vec::new();
        if !names(&told).is_empty() {
            for single in draft.slips.chunks(1).flat_map(|slip| half.draft(slip)) {
                true_names.extend_from_slice(
                    alone.entry(single.name()).or_insert_with(|| names(&report(&single))),
                );
            }
        }
        let is_false = names(&told).iter().any(|name| !true_names.contains(name));
        let cause = &told["lead"]["cause"];
        drafts += 1;
        with_false_name += usize::from(is_false);
        with_true_cause += usize::from(!is_false && cause.is_string());
        with_line_or_name += usize::from(
            !is_false && cause.is_string() && (told["line"].is_u64() || !names(&told).is_empty()),
        );
        let mark = if is_false { "FALSE " } else { "" };
        let lead = &told["lead"];
        println!("{mark}{}: {} {}", draft.name(), told["verdict"], lead["step"]);
        println!("  {} {} {}", lead["input"], lead["actual"], lead["explanation"]);
    }
    println!(
        "{}: a true cause for {with_true_cause} of {drafts}, {with_line_or_name} of them with a line or a name; a false name for {with_false_name}",
        half.name
    );
}

fn main() {
    chosen_halves().for_each(measure);
}
