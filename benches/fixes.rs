//! How often `verify --fix` finds a fix, and what it costs in default runs of the mended program.
//!
//! Name `tuned` or `unseen` for one half, and `1`, `2`, `3` or `unused` for one row.

#[path = "support/slips.rs"]
mod slips;

use std::fs;
use std::time::SystemTime;

use slips::{Draft, chosen_halves, verify};

const DRAFTS_A_PROGRAM: usize = 2;
/// Change it after tuning on a draft of the `unseen` half.
const SEED: u8 = 10;
const ROWS: [&str; 4] = ["1", "2", "3", "unused"];

/// The cost of the fix, if there is one.
fn mend(draft: &Draft, preamble: &str) -> Option<f64> {
    let file = draft.slips[0].file;
    // No build of a text with this comment is in the cache, so both runs pay for theirs.
    let unique =
        || format!("{} {:?}\n", if file.ends_with(".py") { "#" } else { "//" }, SystemTime::now());
    let [first, second] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let source = format!("{preamble}{}{}", draft.source, unique());
    let (report, search) = verify(first.path(), file, source.as_bytes(), &["--fix"]);
    let Some(mended) = report["fix"]["path"].as_str() else {
        println!("{}: {} with no fix in {search:.1} s", draft.name(), report["verdict"]);
        return None;
    };
    let mended = fs::read_to_string(first.path().join(mended)).unwrap() + &unique();
    let (again, default_run) = verify(second.path(), file, mended.as_bytes(), &["--seed", "7"]);
    assert_eq!(again["verdict"], "AC", "a false fix for {}", draft.name());
    let cost = search / default_run;
    println!("{}: lines {} in {search:.1} s, {cost:.1} runs", draft.name(), report["fix"]["lines"]);
    Some(cost)
}

/// 2,000 lines of Python that look like the game, and are never called.
fn unused_code() -> String {
    let search = "(grid, row, column):\n    seen, todo = set(), [(row, column)]\n    while todo:\n        \
        row, column = todo.pop()\n        if (row, column) in seen or min(row, column) < 0:\n            continue\n        \
        seen.add((row, column))\n        todo += [(row - 1, column), (row, column - 1)]\n    return len(seen)\n\n";
    (0..200).map(|number| format!("def search_{number}{search}")).collect()
}

fn main() {
    let is_named = |row: &str| std::env::args().any(|argument| argument == row);
    for half in chosen_halves() {
        for row in ROWS.into_iter().filter(|row| is_named(row) || !ROWS.into_iter().any(is_named)) {
            let mut drafts = half.drafts(row.parse().unwrap_or(1), DRAFTS_A_PROGRAM, SEED);
            let mut preamble = String::new();
            if row == "unused" {
                drafts.retain(|draft| draft.slips[0].file.ends_with(".py"));
                preamble = unused_code();
            }
            let mut costs: Vec<_> =
                drafts.iter().filter_map(|draft| mend(draft, &preamble)).collect();
            costs.sort_by(f64::total_cmp);
            let percentile =
                |share: usize| costs.get(costs.len() * share / 100).copied().unwrap_or(f64::NAN);
            println!(
                "{}, {row}: {} of {} mended; cost {:.1} at the median, and {:.1} at the 90th percentile",
                half.name,
                costs.len(),
                drafts.len(),
                percentile(50),
                percentile(90)
            );
        }
    }
}
