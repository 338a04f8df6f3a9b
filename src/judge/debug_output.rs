//! Finds the answer among a program's debug output, so that a fault behind it can be seen.

use unicode_width::UnicodeWidthChar;

use super::climb::Climb;
use super::facts::plays_on;
use crate::oracle::diagnose::reply::Reply;
use crate::oracle::game::case::Case;
use crate::run::observation::{Observation, Reading};
use crate::run::process::End;

/// Where the answer is, if it is a number among other output. The ladder decides, so that each run
/// says the same; `first` counts only if no output there is noisy.
pub(super) fn locate_answer(climb: &Climb, first: &Observation) -> Option<Reading> {
    let mut noisy: Vec<_> =
        climb.observations().filter(|seen| seen.reply == Reply::Noisy).collect();
    if noisy.is_empty() && first.reply == Reply::Noisy {
        noisy.push(first);
    }
    if plays_on(noisy.first()?) {
        return None;
    }
    best_reading(&Vec::from_iter(noisy.iter().map(|seen| (&seen.case, seen.run.stdout.clone()))))
}

/// Whether a run that crashed had printed something that is no answer.
pub(super) fn precedes_crash(observed: &Observation) -> bool {
    let has_crashed = matches!(observed.run.end, End::Crashed(_))
        || matches!(observed.run.end, End::Exited(status) if status != 0);
    let is_noisy = Reading::Exact.reply(&observed.run.stdout) == Reply::Noisy;
    has_crashed && is_noisy && !plays_on(observed)
}

/// The reading that is right on most noisy outputs, or else the last line if that is always a number.
fn best_reading(outputs: &[(&Case, Vec<u8>)]) -> Option<Reading> {
    let noisy: Vec<_> =
        outputs.iter().filter(|(_, output)| Reading::Exact.reply(output) == Reply::Noisy).collect();
    let rights = |reading: Reading| {
        noisy.iter().filter(|(case, output)| reading.reply(output).is_right(case)).count()
    };
    let best = [Reading::FirstNumber, Reading::LastNumber]
        .into_iter()
        .max_by_key(|&reading| rights(reading))?;
    let ends_with_number = |output: &[u8]| {
        let mut lines = output.trim_ascii().rsplit(|&byte| byte == b'\n');
        lines.next().is_some_and(|last| matches!(Reading::Exact.reply(last), Reply::Number(_)))
            && lines.next().is_some()
    };
    // A minus sign or an invisible character is part of a wrong answer, not debug output.
    let is_one_number = |output: &[u8]| {
        let text = String::from_utf8_lossy(output).replace(|c: char| c.width() == Some(0), "");
        text.trim().parse::<i64>().is_ok()
    };
    if noisy.iter().any(|(_, output)| is_one_number(output)) {
        None
    } else if 2 * rights(best) > noisy.len() {
        Some(best)
    } else if noisy.iter().all(|(_, output)| ends_with_number(output)) {
        Some(Reading::LastNumber)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::cases::curated;
    use crate::oracle::game::engine::solve;
    use crate::run::pretence::{prints, seen};
    use crate::run::process::Run;

    #[test]
    fn only_noise_before_a_crash_is_debug_output() {
        let case = &"5/0/1/9 D".parse().unwrap();
        let precedes = |output, end| precedes_crash(&seen(case, Run { end, ..prints(output) }));
        assert!(precedes("at 1 2", End::Exited(1)));
        assert!(!precedes("at 1 2", End::Exited(0)));
        assert!(!precedes("5", End::Exited(1)));
        assert!(!precedes("5 6", End::Exited(1)), "it plays on");
    }

    #[test]
    fn a_reading_must_be_right_on_more_than_half() {
        let case = &"5/0/1/9 D".parse().unwrap();
        let reading = |right, wrong| {
            let outputs = [vec!["5 s"; right], vec!["6 s"; wrong]].concat();
            best_reading(&Vec::from_iter(outputs.into_iter().map(|output| (case, output.into()))))
        };
        assert_eq!([reading(3, 3), reading(4, 3)], [None, Some(Reading::LastNumber)]);
    }

    #[test]
    fn a_right_answer_in_debug_output_is_recognised() {
        let printing = |format: fn(u32) -> String| {
            best_reading(&Vec::from_iter(
                curated::short_list()
                    .into_iter()
                    .map(|case| (case, format(solve(case).second).into_bytes())),
            ))
        };
        assert_eq!(printing(|t| format!("[0, 1]\n[1, 1]\n{t}\n")), Some(Reading::LastNumber));
        assert_eq!(printing(|t| format!("time: {t}")), Some(Reading::LastNumber));
        assert_eq!(printing(|t| format!("{t}\ntook 0.01 s")), Some(Reading::FirstNumber));
        assert_eq!(printing(|t| format!("1\n{t}\n{}", t + 1)), Some(Reading::LastNumber));
        assert_eq!(printing(|t| format!("1 {t} {}", t + 1)), None);
        assert_eq!(printing(|t| format!("{}\ndone", t + 1)), None);
        assert_eq!(printing(|t| format!("-{t}")), None);
        assert_eq!(printing(|t| format!("\u{200b}{t}")), None);
    }
}
