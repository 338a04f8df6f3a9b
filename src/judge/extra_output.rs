//! Output besides the answer: where the answer is behind it, and whether it is a prompt.

use crate::language::Solution;
use crate::language::syntax::Node;
use crate::oracle::finding::cause::{Cause, ExtraOutput};
use crate::oracle::finding::program::{Played, Reply};
use crate::oracle::finding::symptom::{is_one_value, plays_on};
use crate::oracle::game::case::Case;
use crate::oracle::pattern::pattern;
use crate::oracle::verdict::Verdict;
use crate::run::observation::{Reading, whole_numbers};

/// What stands before a string that is printed while the program waits for input.
const ASKS: &str = r"\b(input|raw_input|prompt|question)\(\s*$";
/// What stands before a string that is printed, and after one whose next statement reads input.
const PRINTS: &str = r"(\b(print\w*|puts|[Ww]rite\w*|log)!?\(|\bcout\s*<<)\s*$";
/// What languages print for a value that is not there.
const NO_VALUE: [&str; 4] = ["None", "undefined", "null", "NaN"];
const THEN_READS: &str = r"^(,\s*end\s*=[^)\n]*)?[^,;\n]*[;\n]\s*[^\n]*(input\(|scanf|cin\s*>>|\.next|[Rr]ead_?[Ll]ine|Scan)";

/// Whether `output` is more than one value. A program that plays on is told that instead.
pub(super) fn is_more_than_an_answer(case: &Case, output: &[u8]) -> bool {
    let output = String::from_utf8_lossy(output.trim_ascii());
    !is_one_value(&output) && !plays_on(case, &output)
}

/// Where a program's answer is, given whole outputs that are each more than an answer.
pub(super) fn locate_answer(outputs: &[(Case, Vec<u8>)]) -> Option<Reading> {
    let rights = |reading: Reading| {
        outputs.iter().filter(|(case, output)| reading.reply(output).is_right(case)).count()
    };
    let before_closing = Reading::LastNumber(closing_numbers(outputs));
    let readings = [Reading::FirstNumber, before_closing, Reading::LAST_NUMBER];
    let best = readings.into_iter().max_by_key(|&it| rights(it))?;
    let holds_of_all = |test: fn(&[u8]) -> bool| outputs.iter().all(|(_, output)| test(output));
    if outputs.is_empty() {
        None
    } else if 2 * rights(best) > outputs.len() {
        Some(best)
    } else if holds_of_all(ends_with_a_value) {
        Some(Reading::LastLine)
    } else if holds_of_all(ends_with_a_labelled_number) {
        Some(Reading::LAST_NUMBER)
    } else {
        None
    }
}

/// How many numbers at the end of an output are the same in every game, and so are no answer.
fn closing_numbers(outputs: &[(Case, Vec<u8>)]) -> usize {
    let Some(((_, first), others)) = outputs.split_first() else { return 0 };
    let shared_with = |(_, other): &(Case, Vec<u8>)| {
        let pairs = whole_numbers(first).rev().zip(whole_numbers(other).rev());
        pairs.take_while(|(one, other)| one == other).count()
    };
    others.iter().map(shared_with).min().unwrap_or(0)
}

fn ends_with_a_value(output: &[u8]) -> bool {
    let last = String::from_utf8_lossy(Reading::LastLine.answer_in(output));
    last.parse::<i64>().is_ok() || NO_VALUE.contains(&&*last)
}

/// As in "time: 9". The last of several numbers in a row is more likely a column than the answer.
fn ends_with_a_labelled_number(output: &[u8]) -> bool {
    let last = String::from_utf8_lossy(Reading::LastLine.answer_in(output));
    pattern(r"(^\D*|[:=>?]\s*)\d+[^\d\])]*$").is_match(&last)
}

/// `stdout` is all that the counterexample printed, and `place` is where the answer is.
pub(super) fn extra_output(
    counterexample: &Played,
    stdout: &[u8],
    place: Option<Reading>,
    solution: Option<&Solution>,
) -> Option<Cause> {
    let case = &counterexample.case;
    let has_ended = counterexample.reply != Reply::Broken;
    let prompt = solution.and_then(|solution| prompt(solution, &String::from_utf8_lossy(stdout)));
    // A program that writes without end may be printing its answer again and again.
    let is_endless = counterexample.verdict == Verdict::OutputLimit;
    if prompt.is_none() && (is_endless || !is_more_than_an_answer(case, stdout)) {
        return place.map(|_| Cause::Elsewhere(Cause::ExtraOutput(ExtraOutput::default()).into()));
    }
    let mut answer = None;
    if has_ended && let Some(place) = place {
        let text = String::from_utf8_lossy(place.answer_in(stdout)).into_owned();
        if !text.is_empty() {
            answer = Some((text, place.reply(stdout).is_right(case)));
        }
    }
    Some(Cause::ExtraOutput(ExtraOutput { prompt, answer }))
}

/// The line and the text of the first prompt that is in `output`.
fn prompt(solution: &Solution, output: &str) -> Option<(usize, String)> {
    let syntax = solution.syntax();
    let is_a_prompt = |string: Node<'_>| {
        let (before, after) =
            (&syntax.text[..string.span().start], &syntax.text[string.span().end..]);
        let before = before.rsplit('\n').next().unwrap_or_default();
        pattern(ASKS).is_match(before)
            || pattern(PRINTS).is_match(before) && pattern(THEN_READS).is_match(after)
    };
    syntax.strings().find_map(|string| {
        let text = string.text().trim_matches(['"', '\'']).trim_end_matches(r"\n").trim();
        let is_printed = !text.is_empty() && output.contains(text);
        (is_printed && is_a_prompt(string))
            .then(|| (solution.excerpt.place(string.line()).1, text.to_owned()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::stand_in::StandIn;
    use crate::oracle::cases::curated;
    use crate::oracle::game::engine::answer;

    #[test]
    fn one_value_and_a_game_that_goes_on_are_not_extra_output() {
        let case = &"5/0/1/9 D".parse().unwrap();
        let is_more = |output: &str| is_more_than_an_answer(case, output.as_bytes());
        assert!(["at 1 2", "5\n5", "time: 5", "start\nend"].into_iter().all(is_more));
        assert!(!["", "5", "-5", "5.0", "\u{200b}5", "None", "5 6"].into_iter().any(is_more));
    }

    #[test]
    fn a_reading_must_be_right_on_more_than_half() {
        let case: Case = "5/0/1/9 D".parse().unwrap();
        let reading = |right, wrong| {
            let outputs = [vec!["1 5"; right], vec!["1 6"; wrong]].concat();
            locate_answer(&Vec::from_iter(outputs.into_iter().map(|it| (case.clone(), it.into()))))
        };
        assert_eq!([reading(3, 3), reading(4, 3)], [None, Some(Reading::LAST_NUMBER)]);
    }

    #[test]
    fn the_answer_is_found_whether_or_not_it_is_right() {
        let printing = |format: fn(u32) -> String| {
            let cases = curated::short_list().into_iter();
            locate_answer(&Vec::from_iter(cases.map(|it| (it.clone(), format(answer(it)).into()))))
        };
        assert_eq!(printing(|t| format!("[0, 1]\n[1, 1]\n{t}\n")), Some(Reading::LAST_NUMBER));
        assert_eq!(printing(|t| format!("{t}\ntook 0.01 s")), Some(Reading::LAST_NUMBER));
        assert_eq!(printing(|t| format!("{t}\ntook {} ms", t % 2)), Some(Reading::FirstNumber));
        assert_eq!(printing(|t| format!("3190\n{t}\nPress 0")), Some(Reading::LastNumber(1)));
        assert_eq!(printing(|t| format!("1\n{t}\n{}", t + 1)), Some(Reading::LastLine));
        assert_eq!(printing(|_| "facing 1\nNone".into()), Some(Reading::LastLine));
        assert_eq!(printing(|t| format!("N: apple 1: {}", t + 1)), Some(Reading::LAST_NUMBER));
        assert_eq!(printing(|t| format!("1 {t} {}", t + 1)), None);
        assert_eq!(printing(|t| format!("head: [1, {}]", t + 1)), None);
    }

    #[test]
    fn a_prompt_is_text_that_is_printed_just_before_input_is_read() {
        let line = |language, code: &str| {
            let solution = StandIn::new(language, |_| Err(String::new())).solution(code);
            prompt(&solution, "N: 9").map(|(line, _)| line)
        };
        assert_eq!(line("python", "x = 1\nn = int(input('N: '))"), Some(2));
        assert_eq!(line("python", "print('N:', end='')\nn = input()"), Some(1));
        assert_eq!(line("c", "int main() {\nprintf(\"N: \");\nscanf(\"%d\", &n);\n}"), Some(2));
        assert_eq!(line("cpp", "int main() { cout << \"N:\\n\"; cin >> n; }"), Some(1));
        for other in ["print('N:', n)\nk = input()", "input().split(':')", "input('K: ')"] {
            assert_eq!(line("python", other), None, "{other}");
        }
    }
}
