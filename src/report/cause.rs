//! Why a program fails: plain facts first, then a misread rule, or else where to look.

use super::words;
use crate::judge::explain::Explanation;
use crate::judge::facts::{Conduct, Fact};
use crate::judge::judgement::{Counterexample, Crash, Judgement};
use crate::judge::remark::Remark;
use crate::oracle::cases::ladder::STEPS;
use crate::oracle::diagnose::Diagnosis;
use crate::oracle::escape;
use crate::oracle::game::misreading::Rules;
use crate::oracle::game::replay::Replay;
use crate::oracle::phrase::{Phrase, phrase};

const LONGEST_QUOTE: usize = 120;

/// A line for each finding, with its details indented below it.
pub(super) fn in_full(judgement: &Judgement, found: &Counterexample) -> Phrase {
    let finding = |words: Phrase| phrase!("Diagnosis: {words}", "진단: {words}", words = words);
    let remarks = found.remarks();
    let mut lines = Vec::new();
    for cause in remarks.iter().filter(|remark| remark.is_a_cause()) {
        lines.push(finding(words::remark(cause).message));
    }
    if let Some(crash) = &found.lead().crash {
        let code = escape::short_line(&crash.code, LONGEST_QUOTE);
        lines.push(finding(phrase!(
            "{crash}\n  {code}",
            "{crash}\n  {code}",
            crash = crash_words(crash)
        )));
    } else if let Some(fact) = &found.fact {
        let sentences = [Some(seen(fact)), advice(fact)];
        lines.push(finding(Phrase::join(sentences.into_iter().flatten(), " ")));
    }
    match found.diagnosis() {
        Some(Diagnosis::Unknown) | None => {}
        Some(diagnosis) => lines.push(diagnosis.describe(&found.lead().case)),
    }
    let is_named = matches!(found.diagnosis(), Some(Diagnosis::Misread { .. }));
    let is_apart_from_the_step = found.fact.as_ref().is_some_and(is_apart_from_the_rules)
        || matches!(
            found.explanation,
            Explanation::OnlyDebugOutput | Explanation::OtherTemplate { .. }
        );
    if !is_named
        && !is_apart_from_the_step
        && let Some(step) = found.step
    {
        lines.push(phrase!(
            "Where to look: {advice}",
            "살펴볼 곳: {advice}",
            advice = (STEPS[step].advice)()
        ));
    }
    for unfinished in remarks.iter().filter(|remark| matches!(remark, Remark::DiagnosisUnfinished))
    {
        lines.push(words::remark(unfinished).message);
    }
    if lines.is_empty() && judgement.error.is_none() {
        lines.push(phrase!(
            "No cause was found. Play this input on paper, and print the head and the body each second to see where your program differs.",
            "원인을 찾지 못했습니다. 이 반례를 손으로 따라가 보고, 매초 머리와 몸을 출력해 어디서 달라지는지 비교해 보세요."
        ));
    }
    Phrase::join(lines, "\n")
}

/// The crash or the plain fact, in a few words that many programs can share.
pub(super) fn plain(found: &Counterexample) -> Option<Phrase> {
    found.fact.as_ref().map(|fact| conduct(&fact.conduct))
}

/// The cause of the leading failure, in one line.
pub(super) fn in_brief(found: &Counterexample) -> Option<Phrase> {
    if let Some(crash) = &found.lead().crash {
        return Some(crash_words(crash));
    }
    match (found.diagnosis(), &found.fact) {
        (Some(Diagnosis::Misread { shown, .. }), _) => {
            let beliefs = shown.misreadings().map(|misreading| misreading.belief());
            Some(phrase!("as if {beliefs}", "{beliefs}", beliefs = Phrase::join(beliefs, "; ")))
        }
        (_, Some(fact)) => Some(conduct(&fact.conduct)),
        (Some(Diagnosis::Pattern(pattern)), _) => Some(pattern.summary()),
        _ => found.has_debug_output.then(|| phrase!("debug output", "디버그 출력")),
    }
}

/// The program's game as diagnosed, if that ends as the program did.
pub(super) fn diagnosed_game(found: &Counterexample) -> Option<(Rules, Replay)> {
    let Diagnosis::Misread { shown, .. } = *found.diagnosis()? else {
        return None;
    };
    let lead = found.lead();
    match lead.answer {
        Some(answer) => Some((shown, Replay::answering(&lead.case, shown, answer)?)),
        None => {
            Some((shown, Replay::new(&lead.case, shown))).filter(|(_, game)| game.stopped_early)
        }
    }
}

fn crash_words(crash: &Crash) -> Phrase {
    let (line, error) = (crash.line, escape::short_line(&crash.error, LONGEST_QUOTE));
    phrase!("It crashes at line {line}: {error}", "{line}행에서 런타임 에러가 납니다: {error}")
}

/// Whether a step's advice, which is about its rule, would lead away from the fault.
fn is_apart_from_the_rules(fact: &Fact) -> bool {
    match fact.conduct {
        Conduct::IsOffBy(_) | Conduct::NeverEnds => false,
        Conduct::Crashes | Conduct::PrintsNothing | Conduct::PrintsAlways(_) => fact.is_everywhere,
        Conduct::PrintsNoValue(_) | Conduct::PlaysOn | Conduct::PrintsMore => true,
    }
}

fn seen(Fact { conduct: what, games, is_everywhere }: &Fact) -> Phrase {
    let what = conduct(what);
    match (is_everywhere, games) {
        (true, _) => phrase!(
            "On all {games} games of the steps, {what}.",
            "단계별 게임 {games}개 모두에서 {what}.",
            what = what
        ),
        (false, 1) => phrase!("On this game, {what}.", "이 게임에서 {what}.", what = what),
        (false, _) => phrase!(
            "On {games} games of this step, {what}.",
            "이 단계의 게임 {games}개에서 {what}.",
            what = what
        ),
    }
}

fn conduct(conduct: &Conduct) -> Phrase {
    match conduct {
        Conduct::PrintsNothing => phrase!("it prints nothing", "아무것도 출력하지 않습니다"),
        Conduct::PrintsAlways(output) => {
            let output = escape::short_line(output, LONGEST_QUOTE / 4);
            phrase!("it prints the same answer ({output})", "같은 답({output})만 출력합니다")
        }
        Conduct::PrintsNoValue(word) => {
            phrase!("it prints {word} instead of a number", "수 대신 다른 값({word})을 출력합니다")
        }
        Conduct::IsOffBy(-1) => phrase!("it is one second short", "답이 1초 모자랍니다"),
        Conduct::IsOffBy(1) => phrase!("it is one second long", "답이 1초 많습니다"),
        &Conduct::IsOffBy(by) if by < 0 => {
            let by = -by;
            phrase!("it is {by} seconds short", "답이 {by}초 모자랍니다")
        }
        Conduct::IsOffBy(by) => phrase!("it is {by} seconds long", "답이 {by}초 많습니다"),
        Conduct::PlaysOn => {
            phrase!("it plays on after the game has ended", "게임이 끝난 뒤에도 계속 진행합니다")
        }
        Conduct::PrintsMore => {
            phrase!("it prints more than one number", "수 하나 말고도 더 출력합니다")
        }
        Conduct::NeverEnds => phrase!("it does not end in time", "제한 시간 안에 끝나지 않습니다"),
        Conduct::Crashes => phrase!("it crashes", "런타임 에러가 납니다"),
    }
}

fn advice(fact: &Fact) -> Option<Phrase> {
    Some(match fact.conduct {
        // On one step alone, the cause is that step's rule.
        Conduct::PrintsAlways(_) if !fact.is_everywhere => return None,
        Conduct::PrintsNothing => phrase!(
            "Check that the answer is printed, and that every way out of the game reaches that line.",
            "답을 출력하는 줄이 있는지, 게임이 어떻게 끝나든 그 줄에 닿는지 확인하세요."
        ),
        Conduct::PrintsAlways(_) => phrase!(
            "Check that it reads standard input, that the loop gets past its first second, and that the clock is what it prints.",
            "표준 입력을 읽는지, 반복문이 첫 1초를 넘기는지, 출력하는 값이 흐른 시간인지 확인하세요."
        ),
        Conduct::PrintsNoValue(_) => phrase!(
            "Check that each way out of a function has a `return`, and that the input is read as numbers.",
            "함수가 끝나는 곳마다 return이 있는지, 입력을 수로 읽는지 확인하세요."
        ),
        Conduct::PlaysOn => phrase!(
            "It prints the right answer, and then later seconds. Stop the program at the collision: `break` leaves only one loop.",
            "정답을 출력한 다음 그 뒤의 시각도 출력합니다. 충돌하면 프로그램을 끝내세요. break는 반복문 하나만 빠져나갑니다."
        ),
        Conduct::PrintsMore => {
            phrase!("Print the answer alone, and once.", "답만 한 번 출력하세요.")
        }
        Conduct::NeverEnds => phrase!(
            "Check that each round of the loop moves the head, and that a collision leaves the loop.",
            "반복할 때마다 머리가 움직이는지, 충돌하면 반복문을 빠져나가는지 확인하세요."
        ),
        Conduct::IsOffBy(_) | Conduct::Crashes => return None,
    })
}
