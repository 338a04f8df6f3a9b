//! A folder of solutions.

use serde_json::json;

use crate::support::{UserFolder, example};

fn class() -> UserFolder {
    let user = UserFolder::new();
    let wrong = example("wrong/start_not_body.rs");
    user.write("반/가/a.rs", &wrong)
        .write("반/나/a.rs", &wrong)
        .write("반/다/a.rs", example("right/snake.rs"));
    user.write("반/라/<img src=x>,\"#.rs", "fn main( {")
        .write("반/notes.txt", "")
        .write("반/.git/hook.rs", "");
    user
}

#[test]
fn every_solution_is_judged_in_order_and_keeps_its_own_repro() {
    let user = class();
    let reports = user.run("verify missing.rs 반 --json --cases 30 --jobs 3").exits(2).reports();
    let verdicts: Vec<_> = reports.iter().map(|report| &report["verdict"]).collect();
    assert_eq!(json!(verdicts), json!(["ERROR", "WA", "WA", "AC", "CE"]));
    assert_ne!(reports[1]["counterexample"]["path"], reports[2]["counterexample"]["path"]);
}

#[test]
fn the_table_is_followed_by_a_count_by_fault() {
    let ran = class().run("verify 반 --cases 30").exits(1);
    ran.prints("1 of 4 accepted\n    2  WA  start-not-body\n")
        .prints("2/3/2 1/2 2/1 2/3/1 D/2 D/3 D");
}

#[test]
fn the_spreadsheet_keeps_hangul_and_holds_no_formula() {
    let user = class();
    user.write("=SUM(1).rs", r#"fn main() { print!("@cmd") }"#);
    user.run("verify 반 '=SUM(1).rs' --cases 30 --csv marks.csv --lang ko").exits(1);
    let text = user.read("marks.csv");
    assert!(text.starts_with("\u{feff}ID,이름,점수,막힌 단계,원인"));
    let rows: Vec<_> =
        csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!([&rows[0][1], &rows[3][1]], ["반/가/a.rs", "반/라/<img src=x>,\"#.rs"]);
    assert!(rows[0][4].starts_with("start-not-body: "));
    assert_eq!([&rows[4][1], &rows[4][7]], ["'=SUM(1).rs"; 2]);
}

#[test]
fn the_page_holds_each_replay_and_no_markup_of_the_users() {
    let user = class();
    user.write("반/마.rs", r#"fn main() { print!("</script><img src=x>") }"#);
    user.run("verify 반 --cases 30 --html pages/marks.html --out 'out #1'").exits(1);
    let page = user.read("pages/marks.html");
    assert_eq!(page.matches(r#"<div class="diagnosis">"#).count(), 3);
    assert!(!page.contains("<img"));
    for link in page.split("href=\"").skip(1).filter_map(|rest| rest.split('"').next()) {
        assert!(page.contains(&format!("id=\"{}\"", link.strip_prefix('#').unwrap())), "{link}");
    }
}
