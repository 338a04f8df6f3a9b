//! The replay page, in a real browser.

use std::os::unix::fs::MetadataExt;
use std::path::Path;

use crate::support::{ROOT, Ran, SQUARE, UserFolder, example, need};

/// Runs `script` at the end of `page`, and returns what it passed to `log`.
fn browse(user: &UserFolder, page: &str, script: &str) -> String {
    let driver = format!(
        r#"<script>(async () => {{
            const lines = [];
            const log = (value) => lines.push(value);
            const $ = (selector) => document.querySelector(selector);
            const count = (selector) => document.querySelectorAll(selector).length;
            const press = (key) => document.body.dispatchEvent(new KeyboardEvent('keydown', {{ key, bubbles: true }}));
            const wait = (ms) => new Promise((done) => setTimeout(done, ms));
            {script}
            document.title = lines.join('|');
        }})()</script></body>"#
    );
    user.write("driven.html", page.replace("</body>", &driver));
    let mut browser = user.tool(
        "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
         --disable-component-update --disable-sync --user-data-dir=profile --virtual-time-budget=20000 --dump-dom",
    );
    let is_root = user.path("driven.html").metadata().unwrap().uid() == 0;
    browser.args(is_root.then_some("--no-sandbox")).arg(user.path("driven.html"));
    let dom = Ran::of(&mut browser, b"").exits(0).stdout;
    dom.split("<title>").nth(1).unwrap().split("</title>").next().unwrap().to_owned()
}

#[test]
fn the_controls_move_through_the_game() {
    need!("chromium");
    let user = UserFolder::new();
    user.pipe("trace --html game.html", SQUARE).exits(0);
    let script = "
        const state = () => log(`${$('#clock').textContent} a${count('.apple')} x${count('.hit')}`);
        state();
        $('#step').click(); press('ArrowRight'); state();
        press('End'); state();
        $('#back').click(); state();
        $('#slider').value = 1; $('#slider').dispatchEvent(new Event('input')); state();
        press(' '); await wait(400); $('#play').click(); await wait(3000); state();
        press(' '); await wait(3000); state(); log($('.event').textContent);";
    assert_eq!(
        browse(&user, &user.read("game.html"), script),
        "0 / 4 a3 x0|2 / 4 a1 x0|4 / 4 a0 x1|3 / 4 a0 x0|1 / 4 a2 x0|2 / 4 a1 x0|4 / 4 a0 x1|\
         hits its tail at (1,1), which has not moved yet"
    );
}

#[test]
fn a_repro_opens_where_the_two_games_part() {
    need!("chromium");
    let user = UserFolder::new();
    let report = user.judge("a.rs", example("wrong/start_not_body.rs"), "--lang ko");
    let page = user.read(
        Path::new(report["counterexample"]["path"].as_str().unwrap()).with_file_name("replay.html"),
    );
    let script = "log($('#clock').textContent); document.querySelectorAll('h2, .event').forEach((e) => log(e.textContent));";
    assert_eq!(
        browse(&user, &page, script),
        "4 / 5|규칙대로: 4초|(1,1)에서 아직 움직이지 않은 꼬리에 부딪힘|내 프로그램(진단대로라면)|(1,1)에서 자기 몸을 통과"
    );
}

#[test]
fn the_longest_game_fits_in_one_small_offline_page() {
    let user = UserFolder::new();
    user.run(&format!("trace {ROOT}/corpus/cases/answer-10000.in --html game.html")).exits(0);
    let page = user.read("game.html");
    assert!(page.len() < 500_000, "two games must fit in 1 MB");
    assert!(["src=", "href=", "url(", "@import"].iter().all(|reference| !page.contains(reference)));
}
