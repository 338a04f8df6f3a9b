//! How often a draft with two to four slips is told a cause that one of them is. Name `tuned` or
//! `unseen` for one half.
//!
//! - A misreading is true if a planted slip is labelled with it, and false otherwise.
//! - A line or a symptom is true if a planted slip, put in alone, gives the same one.
//! - A symptom is false if the two answers in its own report belie it.
//! - The step and where to look are no cause.

#[path = "support/slips.rs"]
mod slips;

use std::collections::{BTreeMap, HashMap};

use regex::Regex;
use serde_json::Value;
use slips::{Draft, Half, chosen_halves, verify};

const DRAFTS_A_PROGRAM: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Grade {
    TrueNameOrLine,
    TrueSymptom,
    /// It was seen, but no slip gives it alone.
    Untraced,
    NoCause,
    False,
}

#[derive(Clone)]
struct Told {
    report: Value,
    /// The code of the line that it points at.
    line: Option<String>,
}

impl Told {
    fn about(draft: &Draft) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let flags = ["--time-limit", "1", "--cases", "200"];
        let (report, _) =
            verify(folder.path(), draft.slips[0].file, draft.source.as_bytes(), &flags);
        let line = report["line"].as_u64().and_then(|it| draft.source.lines().nth(it as usize - 1));
        Self { line: line.map(str::to_owned), report }
    }

    fn misreadings(&self) -> impl Iterator<Item = &str> {
        self.report["diagnosis"].as_array().unwrap().iter().filter_map(Value::as_str)
    }

    fn clauses(&self) -> Vec<&str> {
        self.report["lead"]["cause"].as_str().map_or(Vec::new(), |it| it.split("; ").collect())
    }

    fn is_belied_by_its_answers(&self, clause: &str) -> bool {
        let lead = &self.report["lead"];
        let (expected, printed) =
            (lead["expected"].as_i64().unwrap(), lead["actual"].as_str().unwrap());
        let answer = printed.rsplit(r"\n").next().and_then(|last| last.parse::<i64>().ok());
        let off_by = Regex::new(r"it is (one|\d+) seconds? (long|short)").unwrap();
        if let Some(found) = off_by.captures(clause) {
            let seconds = found[1].parse().unwrap_or(1);
            let sign = if &found[2] == "long" { 1 } else { -1 };
            return answer != Some(expected + sign * seconds);
        }
        if let Some(same) = clause.strip_prefix("it prints the same answer (") {
            return !printed.ends_with(same.trim_end_matches(')'));
        }
        clause == "it prints nothing" && printed != "(printed nothing)"
            || clause.starts_with("it has not stopped") && answer <= Some(expected)
            // Every program of the benchmark reads one game.
            || clause.contains("reads")
    }
}

/// `alone` is what is told of each of the draft's slips by itself.
fn grade(draft: &Draft, told: &Told, alone: &[Told]) -> Grade {
    let is_planted = |name| draft.slips.iter().any(|slip| slip.misreadings.contains(&name));
    let clauses = told.clauses();
    if !told.misreadings().all(is_planted)
        || clauses.iter().any(|it| told.is_belied_by_its_answers(it))
    {
        return Grade::False;
    }
    let names_a_misreading = clauses.iter().any(|clause| clause.starts_with("as if"));
    let has_a_slips_line = told.line.is_some() && alone.iter().any(|one| one.line == told.line);
    let is_a_slips = |clause: &&str| alone.iter().any(|one| one.clauses().contains(clause));
    if names_a_misreading || has_a_slips_line {
        Grade::TrueNameOrLine
    } else if clauses.iter().any(is_a_slips) {
        Grade::TrueSymptom
    } else if clauses.is_empty() {
        Grade::NoCause
    } else {
        Grade::Untraced
    }
}

fn measure(half: &Half) {
    let (mut known, mut counts) = (HashMap::new(), BTreeMap::<Grade, usize>::new());
    for draft in (2..=4).flat_map(|count| half.drafts(count, DRAFTS_A_PROGRAM, 0)) {
        let mut alone = Vec::new();
        for single in draft.slips.chunks(1).flat_map(|slip| half.draft(slip)) {
            alone.push(known.entry(single.name()).or_insert_with(|| Told::about(&single)).clone());
        }
        let told = Told::about(&draft);
        let grade = grade(&draft, &told, &alone);
        *counts.entry(grade).or_default() += 1;

        let lead = &told.report["lead"];
        println!("{grade:?} {}: {} {}", draft.name(), told.report["verdict"], lead["step"]);
        println!("  {} {} {}", lead["input"], lead["actual"], lead["explanation"]);
    }
    println!("{}: of {} drafts, {counts:?}", half.name, counts.values().sum::<usize>());
}

fn main() {
    chosen_halves().for_each(measure);
}
