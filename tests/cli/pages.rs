//! The replay page, in a real browser.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use crate::support::{SQUARE, UserFolder, edited, example, need};

#[derive(Clone, Copy)]
enum Browser {
    Chromium,
    /// Chromium, in a window as narrow as a phone's.
    Phone,
    Firefox,
}

fn browse(user: &UserFolder, page: &str, script: &str) -> String {
    browse_in(Browser::Chromium, user, page, script)
}

/// Opens `page` as a `file://` address, runs `script` at its end, and returns what that passed to `log`.
fn browse_in(browser: Browser, user: &UserFolder, page: &str, script: &str) -> String {
    let driver = format!(
        r#"<script>(async () => {{
            const lines = [];
            const log = (value) => lines.push(value);
            const $ = (selector) => document.querySelector(selector);
            const all = (selector) => [...document.querySelectorAll(selector)];
            const count = (selector) => all(selector).length;
            const press = (key, shiftKey) => document.activeElement.dispatchEvent(
                new KeyboardEvent('keydown', {{ key, shiftKey, bubbles: true, cancelable: true }}));
            const wait = (ms) => new Promise((done) => setTimeout(done, ms));
            await new Promise((done) => addEventListener('load', done));
            await wait(0);
            try {{ {script} }} catch (error) {{ log(error); }}
            if (location.protocol !== 'file:') log(location.protocol);
            document.title = lines.join('|');
            window.dump?.(`<title>${{document.title}}</title>\n`);
        }})()</script></body>"#
    );
    user.write("driven.html", page.replace("</body>", &driver));
    // Its sandbox starts neither as root nor on Ubuntu 24.04, and it opens only our own page.
    let chromium = "chromium --headless --disable-gpu --disable-quic --no-first-run --no-sandbox \
        --disable-background-networking --disable-component-update --disable-sync \
        --user-data-dir=profile --virtual-time-budget=20000 --dump-dom";
    let command = match browser {
        Browser::Chromium => chromium.to_owned(),
        Browser::Phone => format!("{chromium} --window-size=390,800"),
        Browser::Firefox => "firefox-esr --headless --no-remote --profile fox".to_owned(),
    };
    let preferences = ["browser.dom.window.dump.enabled", "network.dns.disabled"];
    user.write(
        "fox/user.js",
        preferences.map(|name| format!("user_pref('{name}', true);\n")).concat(),
    );
    let address = format!("file://{}", user.path("driven.html").display());
    let mut command = user.tool(&format!("timeout 100 {command} {address}"));
    let mut running = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut printed = BufReader::new(running.stdout.take().unwrap()).lines().map(Result::unwrap);
    let title = printed.find(|line| line.contains("<title>"));
    // Firefox stays open when the page is done. `timeout` passes this signal on to it.
    user.tool(&format!("sh -c 'kill {}'", running.id())).status().unwrap();
    running.wait().unwrap();
    let title = title.expect("the browser printed no title");
    title.split("<title>").nth(1).unwrap().split("</title>").next().unwrap().to_owned()
}

#[test]
fn the_controls_move_through_the_game() {
    need!("chromium");
    let user = UserFolder::new();
    user.pipe("trace --html game.html", SQUARE).exits(0);
    let script = "
        const state = () => log(`${$('.clock').textContent} a${count('.apple')} x${count('.hit')}`);
        state();
        $('.step').click(); press('ArrowRight'); state();
        press('End'); state();
        $('.back').click(); state();
        $('.slider').value = 1; $('.slider').dispatchEvent(new Event('input')); state();
        press(' '); await wait(400); $('.play').click(); await wait(3000); state();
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
    let script = "log($('.clock').textContent); document.querySelectorAll('body > .replay :is(h2, .event)').forEach((e) => log(e.textContent));";
    assert_eq!(
        browse(&user, &page, script),
        "4 / 5|규칙대로: 4초|(1,1)에서 아직 움직이지 않은 꼬리에 부딪힘|내 프로그램(추정)|(1,1)에서 자기 몸을 통과"
    );
}

#[test]
fn the_longest_game_fits_in_one_small_offline_page() {
    let user = UserFolder::new();
    user.pipe("trace --html game.html", crate::support::longest_game()).exits(0);
    let page = user.read("game.html");
    assert!(page.len() < 500_000, "two games must fit in 1 MB");
    assert!(["src=", "href=", "url(", "@import"].iter().all(|reference| !page.contains(reference)));
}

fn replay_of(user: &UserFolder, source: &str, flags: &str) -> String {
    let report = user.judge("a.py", source, flags);
    user.read(
        Path::new(report["counterexample"]["path"].as_str().unwrap()).with_file_name("replay.html"),
    )
}

#[test]
#[ignore = "slow"]
fn a_crash_a_timeout_and_a_large_game_each_show_the_ladder_and_replay_a_failing_step() {
    need!("chromium", "python3");
    let script = "
        log($('progress').value + 1); log($('.clock').textContent); log($('code').textContent.includes('--fix'));
        const step = $('.ladder details'); step.open = true; await wait(50); step.scrollIntoView(); step.querySelector('summary').focus(); press('Home');
        press('ArrowRight'); log(step.querySelector('.clock').textContent);";
    for (slip, seen) in [
        ("assert not apples", "6|0 / 2|true|1 / 4"),
        ("while second > 2: pass", "1|0 / 3|true|1 / 3"),
        ("if head == (100, 100): break", "17|"),
    ] {
        let user = UserFolder::new();
        let source =
            edited("snake.py", &[("    if not (1 <=", &format!("    {slip}\n    if not (1 <="))]);
        let logged = browse(&user, &replay_of(&user, &source, "--time-limit 0.5"), script);
        assert!(logged.starts_with(seen) && logged.contains("|true|1 / "), "{logged}");
    }
}

#[test]
fn a_replay_stops_at_the_second_that_the_program_printed() {
    need!("chromium", "python3");
    let user = UserFolder::new();
    let source = edited("snake.py", &[("while True:", "while second < max(n * n, *turns):")]);
    let script = "press('End'); log(document.querySelectorAll('.event')[1].textContent);";
    let logged = browse(&user, &replay_of(&user, &source, ""), script);
    assert!(logged.starts_with("ended at second 4: "), "{logged}");
}

#[test]
#[ignore = "slow"]
fn a_class_page_adds_up_and_its_keys_drive_the_report_in_view() {
    need!("chromium", "python3");
    let user = UserFolder::new();
    let two_faults = crate::support::fixture("faults/drafts/tail_and_apple.py");
    user.write("c/a.py", two_faults)
        .write("c/b.py", example("wrong/tail_leaves_first.py"))
        .write("c/c.py", "input(");
    user.run("verify c --html c.html --score --cases 30").exits(1);
    let script = "
        const sum = (table) => [...document.querySelectorAll(`${table} .number`)].reduce((all, cell) => all + +cell.textContent, 0);
        log(sum('.stops')); log(sum('.causes'));
        for (const link of [1, 2, 1]) { $(`a[href='#report-${link}']`).click(); await wait(50); }
        log(Math.abs($('#report-1').getBoundingClientRect().top) < 2);
        press('Home'); log($('#report-1 .clock').textContent); log($('#report-2 .clock').textContent);
        log($('#report-3 .score').textContent);";
    assert_eq!(
        browse(&user, &user.read("c.html"), script),
        "3|3|true|0 / 5|4 / 5|Mark: 0 of 100. No test could be run."
    );
}

/// A draft that fails the steps of the body, in a page with two boards side by side.
fn page_of_a_draft(user: &UserFolder) -> String {
    replay_of(user, &edited("snake.py", &[("if head in covered:", "if False:")]), "--cases 30")
}

fn keys_go_with_the_focus(browser: Browser) {
    let user = UserFolder::new();
    let script = "
        const [one, two] = all('.ladder details');
        one.open = two.open = true; await wait(200);
        const clocks = () => log([one, two].map((step) => step.querySelector('.slider').value).join());
        for (const step of [one, two]) { step.scrollIntoView(); step.querySelector('summary').focus(); press('Home'); }
        one.querySelector('.legend').scrollIntoView();
        one.querySelector('.step').focus({ preventScroll: true }); press('ArrowRight'); clocks();
        two.querySelector('.replay').focus(); press('ArrowRight'); press('ArrowRight'); clocks();
        press('ArrowLeft', true); clocks();
        log(press('ArrowDown') && press('ArrowUp'));
        log(JSON.stringify(one.querySelector('.input').textContent.slice(0, 8)));";
    assert_eq!(
        browse_in(browser, &user, &page_of_a_draft(&user), script),
        r#"1,0|1,2|1,1|true|"3\n6\n1 2\n""#
    );
}

#[test]
fn with_two_steps_open_the_keys_drive_the_one_with_the_focus_and_still_scroll() {
    need!("chromium", "python3");
    keys_go_with_the_focus(Browser::Chromium);
}

#[test]
#[ignore = "slow"]
fn firefox_does_the_same() {
    need!("firefox-esr", "python3");
    keys_go_with_the_focus(Browser::Firefox);
}

#[test]
fn on_a_phone_the_boards_are_in_line_and_the_buttons_fit_a_finger() {
    need!("chromium", "python3");
    let user = UserFolder::new();
    let script = "
        const box = (element) => element.getBoundingClientRect();
        all('body > .replay h2')[1].append(' and a title that is long enough to wrap');
        const [left, right] = all('body > .replay .board').map(box);
        log(left.top === right.top && left.right <= right.left);
        log(all('body > .replay :is(button, select)').every((button) => box(button).height >= 44));
        log(document.documentElement.scrollWidth <= innerWidth); log(document.body.innerText.includes('`'));";
    let page =
        replay_of(&user, &edited("snake.py", &[("covered = {(1, 1)}", "covered = set()")]), "");
    assert_eq!(browse_in(Browser::Phone, &user, &page, script), "true|true|true|false");
}

/// Two students who fail, and one whose file a judge would reject.
fn page_of_a_class(user: &UserFolder) -> String {
    let short = edited("snake.py", &[("print(second)", "print(min(second, 3))")]);
    user.write("c/a.py", short)
        .write("c/b.py", example("wrong/tail_leaves_first.py"))
        .write("c/c.py", edited("snake.py", &[("second = 0", "second =\u{a0}0")]));
    user.run("verify c --html c.html --cases 30").exits(1);
    user.read("c.html")
}

#[test]
fn the_keys_and_links_of_a_class_page_do_what_they_seem_to() {
    need!("chromium", "python3");
    let user = UserFolder::new();
    let script = "
        const [report, link] = [$('#report-1'), $(`a[href='#report-1']`)];
        const part = (name) => report.querySelector(name);
        link.click(); await wait(50);
        report.open = false; scrollTo(0, 0); link.click(); await wait(50);
        log(`a second click opens: ${report.open}`);

        part('summary').focus(); press('Home');
        log(`Space folds: ${press(' ')}, and plays: ${part('.play').textContent === 'Pause'}`);
        press('Home');

        part('.speed').focus(); part('.speed').selectedIndex = 1;
        part('.speed').dispatchEvent(new Event('change'));
        log(`the list keeps the focus: ${document.activeElement === part('.speed')}, and Down: ${press('ArrowDown')}`);
        press('ArrowRight'); press('+', true);
        log(`second ${part('.slider').value} at speed ${part('.speed').value}`);

        $('h1').style.height = '3000px'; part('.replay').focus(); scrollTo(0, 0);
        log(`End scrolls: ${press('End')}, second ${part('.slider').value}`);";
    assert_eq!(
        browse(&user, &page_of_a_class(&user), script),
        "a second click opens: true|Space folds: false, and plays: true|\
         the list keeps the focus: true, and Down: true|second 1 at speed 100|End scrolls: true, second 1"
    );
}

#[test]
fn on_a_phone_a_class_page_has_labels_and_hides_neither_a_rejection_nor_a_stop() {
    need!("chromium", "python3");
    let user = UserFolder::new();
    let script = "
        all('.class tr:last-child .number').slice(-2).forEach((cell) => log(getComputedStyle(cell, '::before').content));
        log($('.class .rejected').innerText.split(':')[0]);
        $(`a[href='#report-1']`).click(); await wait(50);
        log($('#report-1 > .replay .parts').innerText); log(count('#report-1 > .replay .stop'));
        log(document.documentElement.scrollWidth <= innerWidth);";
    assert_eq!(
        browse_in(Browser::Phone, &user, &page_of_a_class(&user), script),
        "\"Mark of 100: \"|\"Steps climbed: \"|As handed in, a judge would reject it|\
         ▼ Your program answers 3: it stops here, while the game goes on|1|true"
    );
}
