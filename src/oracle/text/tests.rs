use super::{Entry, ParseError, read_canonical};
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::solve;

/// Games of 9 and 4 seconds.
const NINE: &str = "6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n";
const FOUR: &str = "2\n3\n1 2\n2 2\n2 1\n3\n1 D\n2 D\n3 D\n";

fn read_entries(text: &str) -> Result<Vec<Entry>, ParseError> {
    super::read_entries(text, usize::MAX)
}

fn expand(template: &str) -> String {
    template.replace("<9>", NINE).replace("<4>", FOUR)
}

/// Each case's true answer with the stated one.
fn answers(text: &str) -> Vec<(u32, Option<usize>)> {
    let entries = read_entries(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    entries.iter().map(|entry| (solve(&entry.case).second, entry.stated_answer)).collect()
}

#[test]
fn spacing_and_line_ends_do_not_matter() {
    let nine: Case = NINE.parse().unwrap();
    assert_eq!(nine.to_string(), NINE);
    for text in [
        NINE.replace('\n', "\r\n"),
        NINE.replace('\n', "\r"),
        NINE.replace('\n', " \n\n"),
        NINE.replace('\n', " "),
        NINE.replace('\n', "/"),
        NINE.replace('\n', " // note\n"),
        NINE.replace('\n', "\u{200b}\n\t"),
        NINE.replace(' ', "\n"),
        NINE.replace(' ', "\u{a0}"),
        NINE.replace(' ', ", "),
        NINE.replace(" D", "D"),
        NINE.replace("15", "１５"),
        NINE.replacen('\n', " ", 1),
        NINE.to_lowercase(),
        NINE.trim_end().to_owned(),
        "6 3 3\n4 2 5 5\n3 3 3\nD 15\nL 17 D".to_owned(),
        format!("input: {NINE}"),
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&nine), "{text:?}");
    }
}

#[test]
fn quoted_commented_and_numbered_lines_are_read() {
    for margin in ["> ", ">> ", "# ", "#", "// ", " * ", "-- ", "- ", "| ", "• ", "\t% "] {
        let quoted: String =
            expand("<9>\nans: 9\n<4>").lines().map(|line| format!("{margin}{line}\n")).collect();
        assert_eq!(answers(&format!("a title\n{quoted}")), [(9, Some(9)), (4, None)], "{margin}");
    }
    let numbered: String =
        NINE.lines().zip(1..).map(|(line, n)| format!("{n}. {line}\n")).collect();
    let widen =
        |c: char| if c.is_ascii_graphic() { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c };
    for text in
        [numbered, NINE.chars().map(widen).collect(), format!("# {}", NINE.replace('\n', " "))]
    {
        assert_eq!(answers(&text), [(9, None)], "{text}");
    }
}

#[test]
fn answers_are_found_above_and_below() {
    for template in [
        "<9>9\n<4>4",
        "<9>\n9\n\n<4>\n4\n",
        "<9>\n9\n<4>\n4\n",
        "9\n<9>4\n<4>",
        "9\n\n<9>\n4\n\n<4>",
        "# 9\n<9>\n# 4\n<4>",
        "<9>-> 9\n\n<4>=====> 4",
        "<9>answer = 9\n<4>답 4",
        "<9>9초\n<4>정답: 4초",
        "case 1\n<9>out: 9\n***\ncase 2\n<4>Expected 4",
        "예제 입력 1 복사\n<9>예제 출력 1 복사\n9\n예제 입력 2\n<4>예제 출력 2\n4",
        "## Input\n```text\n<9>```\n## Output 1\n```\n9\n```\n```\n<4>```\n**Answer:** 4",
        "<9>\n---\n9\n\n<4>ans\n```txt\n4",
        "<9>```ans: 9\n<4>```\nans: 4",
        "# 9\n<9># 4\n<4>4",
        "<9>#1 9\n<4>#2 4",
        "<9>정답: 9\n내 출력: 10\n<4>wrong answer:\n5\ncorrect:\n4",
        "2\n<9>9\n<4>4",
        "<9>9\n<4>4\nans: 4",
    ] {
        assert_eq!(answers(&expand(template)), [(9, Some(9)), (4, Some(4))], "{template}");
    }
    let on_one_line =
        format!("{} -> 9\n{} 4", NINE.trim().replace('\n', "/"), FOUR.replace('\n', " "));
    assert_eq!(answers(&on_one_line), [(9, Some(9)), (4, Some(4))]);
    assert_eq!(answers(&format!("9\n{}", NINE.replace('\n', " "))), [(9, Some(9))]);
    assert_eq!(answers(&expand("<9>9\n<4>4").replace(' ', "\n")), [(9, Some(9)), (4, Some(4))]);
    let apples: String = (1..=100).map(|column| format!("2 {column} ")).collect();
    assert_eq!(answers(&format!("2\n100 100 {apples}1 1 L")), [(2, Some(2))]);
}

#[test]
fn a_number_that_could_be_a_damaged_cases_n_must_prove_to_be_an_answer() {
    // With N = K + 1, the number above could be N, and the first apple could have lost its column.
    let three = "2\n1\n1 2\n1\n1 D\n";
    assert_eq!(answers(&format!("3\n{three}")), [(3, Some(3))]);
    assert_eq!(answers(&format!("{NINE}9\n{three}")), [(9, Some(9)), (3, None)]);
    assert!(read_entries(&format!("5\n{three}")).is_err());
}

#[test]
fn titles_are_not_answers() {
    for template in [
        "<9><4>",
        "2\n<9><4>",
        "#1\n<9>#2\n<4>",
        "1.\n<9>2) again\n<4>",
        "1번 반례\n<9>2번\n<4>",
        "# 3190\n<9>=== 2 ===\n<4>",
        "3190 Snake, a 2D game, 2024-01-02\n<9>L is large here\n<4>the end",
    ] {
        assert_eq!(answers(&expand(template)), [(9, None), (4, None)], "{template}");
    }
}

#[test]
fn an_answer_goes_to_the_case_that_it_stands_by() {
    for (template, stated) in [
        ("<9>8\n<4>", [Some(8), None]),
        ("<9>\n8\n\n<4>", [Some(8), None]),
        ("<9>\n# 4\n<4>", [None, Some(4)]),
        ("<9>next\nans: 4\n\n<4>", [None, Some(4)]),
        ("<9>\n---\n8\n\n<4>", [Some(8), None]),
        ("<9>\n```out\n8\n\n<4>", [Some(8), None]),
        ("# 8\n<9># 5\n<4>", [Some(8), Some(5)]),
        ("9\n\n<9>\n5\n\n<4>", [Some(9), Some(5)]),
    ] {
        assert_eq!(answers(&expand(template)), [(9, stated[0]), (4, stated[1])], "{template}");
    }
}

#[test]
fn broken_cases_are_refused_with_place_and_cause() {
    for (text, place, cause) in [
        (String::new(), (1, 1), "found the end of the input"),
        ("just words\n".to_owned(), (1, 11), "expected N"),
        (NINE.replace("15 L", "15 R"), (8, 4), "right is D"),
        (NINE.replace("15 L", "15 right"), (8, 4), "right is D"),
        (NINE.replace('\n', "\r\n").replace("15 L", "15 R"), (8, 4), "right is D"),
        (NINE.replace('\n', " ").replace("15 L", "15 R"), (1, 26), "right is D"),
        (NINE.replace("15 L", "3 L"), (8, 1), "3 follows 3"),
        (NINE.replace("15 L", "15"), (8, 1), "needs a time and a letter"),
        (NINE.replace("5 3\n", "5 3\n4 4\n"), (6, 1), "K is 3"),
        (NINE.replace("5 3\n", ""), (5, 1), "apple 3 of 3"),
        (NINE.replace("5 3\n3\n", "5 3\n"), (6, 1), "a line with L"),
        (NINE.replace("2 5", "2 7"), (4, 1), "off the board"),
        (NINE.replace("2 5", "2 5 1"), (4, 5), "an apple is two numbers"),
        (NINE.replace("2 5", "2\u{3000}x"), (4, 3), "the column of apple 2"),
        (NINE.replace("15 L", "# 15 L"), (8, 1), "the time of turn 2"),
        ("[2, 0, 1, [1, \"D\"]]".to_owned(), (1, 1), "brackets"),
        ("2\0\n\0".to_owned(), (1, 2), "UTF-16"),
        (NINE.replace("2 5", "-2 5"), (4, 1), "the row of apple 2"),
        (NINE.replace("2 5", "note\n2 5"), (4, 1), "found \"note\""),
        (NINE.replace("17 D\n", ""), (8, 5), "L is 3"),
        (NINE.replace('6', "6.5"), (1, 1), "expected N"),
        (NINE.replace('6', "101"), (1, 1), "N is 101"),
        (NINE.replace('6', &"9".repeat(30)), (1, 1), "too large"),
        (format!("{NINE}20 D\n"), (10, 1), "more turns than L says"),
        (format!("{NINE}9\n{}", FOUR.replace("3 D", "3 R")), (19, 3), "right is D"),
        (format!("{NINE}\n2\n0\n"), (12, 2), "expected L"),
        (format!("{NINE}x{}", FOUR.replace('\n', " ")), (10, 1), "part of a case"),
        (format!("{NINE}{FOUR:?}"), (10, 1), "part of a case"),
        (format!("7\n{NINE}"), (1, 1), "cannot tell"),
        (format!("{NINE}\n7\n{FOUR}"), (11, 1), "cannot tell"),
        (format!("{NINE}9\n7\n{FOUR}"), (11, 1), "cannot tell"),
        (format!("{NINE}9\n9\n9\n"), (12, 2), "the row of apple 1"),
        (format!("{NINE}8\n6 3\n3 4 2 5 5 3 3 3 D 15 L 17 D"), (11, 3), "K stands alone"),
        (format!("{NINE}6 xy\n"), (10, 1), "more turns"),
        (format!("{NINE}6\nD\n"), (11, 1), "expected K"),
        (format!("{NINE}6\n3\n3 4\n"), (12, 4), "the row of apple 2"),
        (format!("{NINE}ans: 9\nans: 8"), (11, 1), "cannot tell"),
    ] {
        let error = read_entries(&text).expect_err(&text);
        assert_eq!((error.line(), error.column()), place, "{error}\n{text}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn no_lost_line_or_word_leaves_a_readable_file() {
    let file = expand("<4>\n<9>");
    let words = file.split_inclusive([' ', '\n']).collect::<Vec<_>>();
    for pieces in [words, file.split_inclusive('\n').collect()] {
        for lost in (0..pieces.len()).filter(|&index| pieces[index] != "\n") {
            let damaged = [&pieces[..lost], &["\n"], &pieces[lost + 1..]].concat().concat();
            assert!(read_entries(&damaged).is_err(), "{damaged}");
        }
    }
}

#[test]
fn from_str_takes_exactly_one_case() {
    assert_eq!(expand("<9><4>").parse::<Case>().unwrap_err().line(), 10);
}

#[test]
fn errors_quote_only_the_nearby_part_of_a_long_line() {
    let padding = " ".repeat(100);
    let error = read_entries(&format!("2 0 1 1{padding}Right{padding}")).unwrap_err();
    assert_eq!(&error.details.excerpt[error.details.highlight.clone()], "Right");
    assert_eq!(error.details.excerpt.len(), 80);
}

#[test]
fn canonical_text_allows_no_variation() {
    assert_eq!(read_canonical(NINE.as_bytes()), NINE.parse());
    assert_eq!(
        read_canonical(NINE.replace("2 5", "2\u{a0}5").as_bytes()).unwrap_err().details.highlight,
        1..3
    );
    for (text, place, cause) in [
        (format!("\u{feff}{NINE}"), (1, 1), "byte-order mark"),
        (NINE.replace('\n', "\r\n"), (1, 2), "LF"),
        (NINE.replace("2 5", "2 5 "), (4, 4), "space"),
        (NINE.replace("2 5", "\n2 5"), (4, 1), "blank lines"),
        (NINE.replace("2 5", "2\t5"), (4, 2), "'\\t'"),
        (NINE.replace("2 5", "02 5"), (4, 1), "leading zeros"),
        (NINE.to_lowercase(), (7, 3), "expected 'D'"),
        (NINE.trim_end().to_owned(), (9, 5), "final newline"),
        (format!("{NINE}9\n"), (10, 1), "nothing may follow"),
    ] {
        let error = read_canonical(text.as_bytes()).expect_err(&text);
        assert_eq!((error.line(), error.column()), place, "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}
