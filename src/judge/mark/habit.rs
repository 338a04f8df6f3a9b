//! What a judge rejects although the right answer is there.

use serde::{Deserialize, Serialize};

use crate::language::Solution;
use crate::language::adapt::warning::WAITS_FOR_KEY;
use crate::oracle::finding::symptom::is_one_value;
use crate::oracle::game::engine::answer;
use crate::oracle::pattern::pattern;
use crate::process::End;
use crate::run::observation::{Observation, Reading};

/// How Python, Java, Kotlin and C# fail when they ask for more input than there is.
const READS_PAST_THE_END: &str =
    r"EOFError|NoSuchElementException|ReadAfterEOFException|Console\w*\.ReadKey";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Habit {
    /// A banner, a label, a prompt or a trace.
    OtherOutput,
    /// As in `9.0`.
    NumberFormat,
    WaitsForKey,
    ExitStatus,
}

impl Habit {
    pub const ALL: [Self; 4] =
        [Self::OtherOutput, Self::NumberFormat, Self::WaitsForKey, Self::ExitStatus];
}

/// The habits that hide the right answer in a run, or `None` if it is not there. A program has one
/// `place` for all of its answers, so printing several numbers gives it no more chances.
pub(super) fn habits_hiding_the_answer(
    observed: &Observation,
    place: Reading,
    solution: Option<&Solution>,
) -> Option<Vec<Habit>> {
    let Observation { case, run, .. } = observed;
    if observed.verdict.is_limit() || !place.reply(&run.stdout).is_right(case) {
        return None;
    }
    let mut habits = Vec::new();
    let output = String::from_utf8_lossy(run.stdout.trim_ascii());
    if output != answer(case).to_string() {
        habits.push(if is_one_value(&output) { Habit::NumberFormat } else { Habit::OtherOutput });
    }
    let warnings = solution.map(Solution::warnings).unwrap_or_default();
    let waits = warnings.iter().any(|warning| warning.code == WAITS_FOR_KEY)
        || pattern(READS_PAST_THE_END).is_match(&observed.stderr());
    match run.end {
        End::Exited(0) => {}
        End::Exited(_) | End::Crashed(_) if waits => habits.push(Habit::WaitsForKey),
        End::Exited(_) => habits.push(Habit::ExitStatus),
        _ => return None,
    }
    Some(habits)
}

#[cfg(test)]
mod tests {
    use super::Habit::*;
    use super::*;
    use crate::language::called;
    use crate::process::{Confinement, Run};
    use crate::run::pretence::{crashes, ends, seen};

    /// The right answer is 5.
    fn habits(output: &str, run: Run) -> Option<Vec<Habit>> {
        let observed = seen(&"5/0/1/9 D".parse().unwrap(), Run { stdout: output.into(), ..run });
        habits_hiding_the_answer(&observed, Reading::LAST_NUMBER, None)
    }

    #[test]
    fn each_habit_is_named() {
        let printing = |output| habits(output, ends(End::Exited(0))).unwrap();
        assert_eq!(printing(" 5\r\n"), []);
        for output in ["== Snake 3190 ==\n5", "answer: 5", "5초", "5.", "time: 5.0"] {
            assert_eq!(printing(output).len(), 1, "{output}");
        }
        assert_eq!([printing("[5]"), printing("5.00")], [[OtherOutput], [NumberFormat]]);
        assert_eq!(habits("5", ends(End::Exited(3))).unwrap(), [ExitStatus]);
        assert_eq!(habits("5\nPress", crashes("EOFError")).unwrap(), [OtherOutput, WaitsForKey]);
    }

    #[test]
    fn the_exit_of_an_adapted_getch_is_a_wait_for_a_key() {
        let code = "int main() { _getch(); }";
        let solution =
            Solution::of_text("a.c", code, called("c").unwrap(), &Confinement::Off).unwrap();
        let run = Run { stdout: "5".into(), ..ends(End::Exited(1)) };
        let observed = seen(&"5/0/1/9 D".parse().unwrap(), run);
        let habits = habits_hiding_the_answer(&observed, Reading::LAST_NUMBER, Some(&solution));
        assert_eq!(habits.unwrap(), [WaitsForKey]);
    }

    #[test]
    fn a_wrong_answer_a_signal_and_a_broken_limit_are_no_habits() {
        for output in ["", "5 6", "-5", "5.5", "0.5", "15"] {
            assert_eq!(habits(output, ends(End::Exited(0))), None, "{output}");
        }
        for end in [End::Crashed(11), End::OutOfTime, End::TooMuchOutput] {
            assert_eq!(habits("5", ends(end)), None, "{end:?}");
        }
    }
}
