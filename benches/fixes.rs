//! How often `verify --fix` finds a fix, and its CPU time in default runs of the mended program.
//!
//! Name `tuned` or `unseen` for one half, and `1`, `2`, `3`, `unused` or `none` for one row.

#[path = "support/slips.rs"]
mod slips;

use std::fs;
use std::time::SystemTime;

use slips::{Draft, Half, chosen_halves, verify};

const DRAFTS_A_PROGRAM: usize = 2;
/// Change it after tuning on a draft of the `unseen` half.
const SEED: u8 = 10;
const ROWS: [&str; 5] = ["1", "2", "3", "unused", "none"];

/// Each passes nearly every step, and so earns nearly the whole budget. Its slip is where no edit
/// reaches: in a string, a macro, or what only looks like a comment. The search may still find a
/// way round it.
const UNMENDABLE: Half = Half {
    name: "unmendable",
    folder: "corpus/solutions/right",
    list: include_str!("slips/unmendable.txt"),
};

#[derive(Default)]
struct Costs {
    mended: Vec<f64>,
    /// In default runs of the right program.
    not_mended: Vec<f64>,
}

fn mend(half: &Half, draft: &Draft, preamble: &str, costs: &mut Costs) {
    let file = draft.slips[0].file;
    // No build of a text with this comment is in the cache, so both runs pay for theirs.
    let unique =
        || format!("{} {:?}\n", if file.ends_with(".py") { "#" } else { "//" }, SystemTime::now());
    let [first, second] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let source = format!("{preamble}{}{}", draft.source, unique());
    let (report, search) = verify(first.path(), file, source.as_bytes(), &["--fix"]);
    let (right, costs) = match report["fix"]["path"].as_str() {
        Some(path) => (fs::read_to_string(first.path().join(path)).unwrap(), &mut costs.mended),
        None => (format!("{preamble}{}", half.right_program(file)), &mut costs.not_mended),
    };
    let right = right + &unique();
    let (again, default_run) = verify(second.path(), file, right.as_bytes(), &["--seed", "7"]);
    assert_eq!(again["verdict"], "AC", "a false fix for {}", draft.name());
    let cost = search / default_run;
    println!("{}: lines {} in {search:.1} s, {cost:.1} runs", draft.name(), report["fix"]["lines"]);
    costs.push(cost);
}

/// 2,000 lines of Python that look like the game, and are never called.
fn unused_code() -> String {
    let search = "(grid, row, column):\n    seen, todo = set(), [(row, column)]\n    while todo:\n        \
        row, column = todo.pop()\n        if (row, column) in seen or min(row, column) < 0:\n            continue\n        \
        seen.add((row, column))\n        todo += [(row - 1, column), (row, column - 1)]\n    return len(seen)\n\n";
    (0..200).map(|number| format!("def search_{number}{search}")).collect()
}

fn measure(half: &Half, row: &str) {
    let mut drafts = half.drafts(row.parse().unwrap_or(1), DRAFTS_A_PROGRAM, SEED);
    let mut preamble = String::new();
    if row == "unused" {
        drafts.retain(|draft| draft.slips[0].file.ends_with(".py"));
        preamble = unused_code();
    }
    let mut costs = Costs::default();
    drafts.iter().for_each(|draft| mend(half, draft, &preamble, &mut costs));
    let Costs { mut mended, not_mended } = costs;
    mended.sort_by(f64::total_cmp);
    let percentile = |share: usize| mended.get(mended.len() * share / 100).unwrap_or(&f64::NAN);
    println!(
        "{}, {row}: {} of {} mended; cost {:.1} at the median, {:.1} at the 90th percentile, and at most {:.1} with no fix",
        half.name,
        mended.len(),
        drafts.len(),
        percentile(50),
        percentile(90),
        not_mended.into_iter().fold(f64::NAN, f64::max)
    );
}

fn main() {
    let is_named = |row: &str| std::env::args().any(|argument| argument == row);
    for row in ROWS.into_iter().filter(|row| is_named(row) || !ROWS.into_iter().any(is_named)) {
        if row == "none" {
            measure(&UNMENDABLE, row);
        } else {
            chosen_halves().for_each(|half| measure(half, row));
        }
    }
}
