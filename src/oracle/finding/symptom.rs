//! What a program's output shows at a glance, whatever lies behind it.

use super::program::{Certainty, Played, Reply};
use super::steps::Steps;
use crate::oracle::escape;
use crate::oracle::game::case::Case;
use crate::oracle::game::engine::{answer, solve};
use crate::oracle::game::outcome::Cause as Ending;
use crate::oracle::phrase::{Phrase, phrase};
use crate::oracle::verdict::Verdict;

/// Fewer games than this show no habit.
const FEWEST_GAMES: usize = 3;
const LONGEST_QUOTE: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symptom {
    pub kind: Kind,
    pub extent: Extent,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    PrintsNothing,
    /// One word that is no number of seconds, such as `None` or `-1`.
    PrintsNoNumber(String),
    /// It prints the right answer, and then later seconds.
    PlaysOn,
    BreaksALimit(Verdict),
    /// The same answer, though the right ones differ.
    AlwaysAnswers(String),
    /// By this many seconds, which is negative if it is short. The games may all end at one wall.
    IsOffBy(i64, Option<Ending>),
    /// It answers later than the snake hits this wall, by varying amounts.
    PassesAWall(Ending),
    /// It answers N, though the snake should turn before the wall.
    GoesStraightOn,
    /// By this many seconds, however far the walls are.
    EndsAfterFirstTurn(u32),
}

/// Where else a symptom was seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    Nowhere,
    /// On all the games of the first failing step, of which there are this many.
    InOneStep(usize),
    /// On all the games of the ladder, of which there are this many.
    Everywhere(usize),
}

impl Symptom {
    /// The symptom of `failure` that reaches furthest on the ladder.
    pub(super) fn of(failure: &Played, steps: &Steps) -> Option<Self> {
        let all = Vec::from_iter(steps.games());
        let first_failing = steps.first_failure().map(|(step, _)| &steps.0[step].games[..]);
        let in_one_step = Vec::from_iter(first_failing.unwrap_or_default());
        for (games, extent) in [
            (&all, Extent::Everywhere(all.len())),
            (&in_one_step, Extent::InOneStep(in_one_step.len())),
        ] {
            let is_shared = |kind: &Kind| {
                games.len() >= FEWEST_GAMES
                    && games
                        .iter()
                        .all(|it| it.certainty != Certainty::CutShort && kind.is_shown_by(it))
            };
            if let Some(kind) = kinds_to_try(failure, games, &all).into_iter().find(is_shared) {
                return Some(Self { kind, extent });
            }
        }
        Some(Self { kind: Kind::of_one_game(failure)?, extent: Extent::Nowhere })
    }
}

/// What `failure` shows that may be a habit in `games`, the most telling first.
fn kinds_to_try(failure: &Played, games: &[&Played], whole_ladder: &[&Played]) -> Vec<Kind> {
    let mut kinds = Vec::from_iter(Kind::of_one_game(failure));
    if games.iter().any(|game| answer(&game.case) != answer(&games[0].case)) {
        kinds.push(Kind::AlwaysAnswers(failure.answer.clone()));
    }
    // Once the body is in play, the answers to a few small games are often alike by chance.
    if games.iter().any(|game| game.case.apples().is_empty()) {
        if let Some(by) = offset(failure) {
            let wall = wall_hit_in(&failure.case);
            let is_so_elsewhere =
                |it: &&&Played| offset(it) == Some(by) && wall_hit_in(&it.case) != wall;
            let is_of_the_wall = whole_ladder.iter().filter(is_so_elsewhere).count() < FEWEST_GAMES;
            kinds.push(Kind::IsOffBy(by, if is_of_the_wall { wall } else { None }));
        }
        kinds.push(Kind::GoesStraightOn);
        kinds.extend(seconds_after_first_turn(failure).map(Kind::EndsAfterFirstTurn));
        kinds.extend(wall_hit_in(&failure.case).map(Kind::PassesAWall));
    }
    kinds.retain(|kind| kind.is_shown_by(failure));
    kinds
}

/// `None` unless the snake gets as far as that turn.
fn seconds_after_first_turn(played: &Played) -> Option<u32> {
    let turn = played.case.turns()[0].second;
    if answer(&played.case) <= turn {
        return None;
    }
    played.reply.number()?.checked_sub(turn)
}

fn offset(played: &Played) -> Option<i64> {
    Some(i64::from(played.reply.number()?) - i64::from(answer(&played.case)))
}

fn wall_hit_in(case: &Case) -> Option<Ending> {
    Some(solve(case).cause).filter(|ending| !matches!(ending, Ending::Body | Ending::Tail))
}

/// Whether `output` is the right answer, and then nothing but later seconds.
pub(crate) fn plays_on(case: &Case, output: &str) -> bool {
    let numbers: Result<Vec<u32>, _> = output.split_whitespace().map(str::parse).collect();
    let numbers = numbers.unwrap_or_default();
    numbers.first() == Some(&answer(case))
        && numbers.is_sorted()
        && numbers.first() < numbers.last()
}

impl Kind {
    /// Those that one game is enough to see.
    fn of_one_game(played: &Played) -> Option<Self> {
        let answer = &played.answer;
        match played.reply {
            _ if played.verdict.is_limit() => Some(Self::BreaksALimit(played.verdict)),
            Reply::Number(_) | Reply::Broken => None,
            _ if answer.is_empty() => Some(Self::PrintsNothing),
            _ if plays_on(&played.case, answer) => Some(Self::PlaysOn),
            _ if is_one_value(answer) => Some(Self::PrintsNoNumber(answer.clone())),
            _ => None,
        }
    }

    pub(super) fn is_shown_by(&self, played: &Played) -> bool {
        match self {
            Self::AlwaysAnswers(answer) => {
                played.reply != Reply::Broken && played.answer == *answer
            }
            &Self::IsOffBy(by, wall) => {
                offset(played) == Some(by) && (wall.is_none() || wall == wall_hit_in(&played.case))
            }
            &Self::PassesAWall(wall) => {
                offset(played).is_some_and(|by| by > 0) && wall_hit_in(&played.case) == Some(wall)
            }
            Self::GoesStraightOn => {
                let side = played.case.side().into();
                played.reply == Reply::Number(side) && played.case.turns()[0].second < side
            }
            &Self::EndsAfterFirstTurn(seconds) => seconds_after_first_turn(played) == Some(seconds),
            _ => Self::of_one_game(played).as_ref() == Some(self),
        }
    }

    pub(super) fn summary(&self) -> Phrase {
        let quoted = |text: &String| escape::short_line(text, LONGEST_QUOTE);
        match self {
            Self::PrintsNothing => phrase!("it prints nothing", "아무것도 출력하지 않습니다"),
            Self::PrintsNoNumber(word) => {
                let word = quoted(word);
                phrase!(
                    "it prints {word} instead of a number of seconds",
                    "게임이 끝난 시간이 아닌 값({word})을 출력합니다"
                )
            }
            Self::PlaysOn => {
                phrase!(
                    "it plays on after the game has ended",
                    "게임이 끝난 뒤에도 계속 진행합니다"
                )
            }
            Self::BreaksALimit(Verdict::TimeLimit) => {
                phrase!("it does not end in time", "제한 시간 안에 끝나지 않습니다")
            }
            Self::BreaksALimit(Verdict::MemoryLimit) => {
                phrase!("it uses too much memory", "메모리를 너무 많이 씁니다")
            }
            Self::BreaksALimit(_) => phrase!("it writes far too much", "출력이 너무 많습니다"),
            Self::AlwaysAnswers(answer) => {
                let answer = quoted(answer);
                phrase!("it prints the same answer ({answer})", "같은 답({answer})만 출력합니다")
            }
            Self::GoesStraightOn => phrase!(
                "it answers as if the snake went straight on instead of turning",
                "방향을 바꾸지 않고 직진했을 때의 답을 냅니다"
            ),
            Self::EndsAfterFirstTurn(0) => {
                phrase!(
                    "it ends in the second of the first turn",
                    "처음 방향을 바꾸는 순간에 끝납니다"
                )
            }
            Self::EndsAfterFirstTurn(seconds) => phrase!(
                "it ends {seconds} s after the first turn, however far the walls are",
                "벽까지의 거리와 상관없이 처음 방향을 바꾸고 {seconds}초 뒤에 끝납니다"
            ),
            &Self::PassesAWall(wall) => phrase!(
                "it has not stopped when the snake hits the {wall} wall",
                "뱀이 {wall} 벽에 부딪혀도 끝나지 않습니다",
                wall = wall_name(wall)
            ),
            &Self::IsOffBy(by, None) => off_by(by),
            &Self::IsOffBy(by, Some(wall)) => phrase!(
                "{off} at the {wall} wall",
                "{wall} 벽에 부딪힐 때 {off}",
                off = off_by(by),
                wall = wall_name(wall)
            ),
        }
    }
}

/// Whether `output` is a single value, and so no debug output, even if it is no answer either.
pub(crate) fn is_one_value(output: &str) -> bool {
    // An invisible character is part of a wrong answer.
    let visible = output.trim_matches(|c| matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}' | '\0'));
    visible.parse::<f64>().is_ok() || !output.contains(|c: char| c.is_ascii_digit() || c == '\n')
}

fn off_by(seconds: i64) -> Phrase {
    let size = seconds.abs();
    match seconds {
        -1 => phrase!("it is one second short", "정답보다 1 작은 값을 출력합니다"),
        1 => phrase!("it is one second long", "정답보다 1 큰 값을 출력합니다"),
        ..=0 => phrase!("it is {size} seconds short", "정답보다 {size}만큼 작은 값을 출력합니다"),
        _ => phrase!("it is {size} seconds long", "정답보다 {size}만큼 큰 값을 출력합니다"),
    }
}

fn wall_name(wall: Ending) -> Phrase {
    match wall {
        Ending::TopWall => phrase!("top", "위쪽"),
        Ending::BottomWall => phrase!("bottom", "아래쪽"),
        Ending::LeftWall => phrase!("left", "왼쪽"),
        _ => phrase!("right", "오른쪽"),
    }
}

impl Symptom {
    pub(super) fn sentence(&self) -> Phrase {
        let what = self.kind.summary();
        match self.extent {
            Extent::Nowhere => phrase!("On this game, {what}.", "이 입력에서 {what}.", what = what),
            Extent::InOneStep(games) => phrase!(
                "Here, as on all {games} games of the first failing step, {what}.",
                "이 입력과 처음 막힌 단계의 테스트 {games}개 모두에서 {what}.",
                what = what
            ),
            Extent::Everywhere(games) => phrase!(
                "Here, as on all {games} games played for the steps, {what}.",
                "이 입력과 단계별 테스트 {games}개 모두에서 {what}.",
                what = what
            ),
        }
    }

    /// Whether a step's advice, which is about its rule, would lead away from the fault.
    pub(super) fn is_apart_from_the_rules(&self) -> bool {
        match self.kind {
            Kind::PrintsNothing | Kind::AlwaysAnswers(_) => self.is_everywhere(),
            Kind::PrintsNoNumber(_) | Kind::PlaysOn => true,
            _ => false,
        }
    }

    fn is_everywhere(&self) -> bool {
        matches!(self.extent, Extent::Everywhere(_))
    }

    /// `is_large` says whether the game that is shown is large enough to be slow.
    pub(super) fn advice(&self, is_large: bool) -> Option<Phrase> {
        Some(match &self.kind {
            Kind::PrintsNothing => phrase!(
                "Check that the answer is printed, and that every way out of the game reaches that line.",
                "답을 출력하는 줄이 있는지, 게임이 어떻게 끝나든 그 줄이 실행되는지 확인하세요."
            ),
            Kind::PrintsNoNumber(_) => phrase!(
                "Check that the clock is what it prints, and that every way out of a function returns it.",
                "출력하는 값이 흐른 시간인지, 함수가 끝나는 곳마다 그 값을 return하는지 확인하세요."
            ),
            Kind::PlaysOn => phrase!(
                "Check that a collision ends the program: a break leaves only one loop.",
                "충돌하면 프로그램이 끝나는지 확인하세요. break는 반복문 하나만 빠져나갑니다."
            ),
            Kind::BreaksALimit(_) if is_large => phrase!(
                "Check that the loop ends, and that a second costs little: a game may last 10,000 of them.",
                "반복문이 끝나는지, 1초마다 하는 일이 많지 않은지 확인하세요. 게임은 최대 10,000초 동안 이어집니다."
            ),
            Kind::BreaksALimit(_) => phrase!(
                "Check that each round of the loop moves the head, and that a collision leaves the loop.",
                "반복할 때마다 머리가 움직이는지, 충돌하면 반복문을 빠져나가는지 확인하세요."
            ),
            Kind::AlwaysAnswers(_) if self.is_everywhere() => phrase!(
                "Check that the loop gets past its first second, and that the clock is what it prints.",
                "반복문이 한 번만 돌고 끝나지 않는지, 출력하는 값이 흐른 시간인지 확인하세요."
            ),
            Kind::EndsAfterFirstTurn(_) => phrase!(
                "Check which way the head goes after a turn.",
                "방향을 바꾼 뒤 머리가 어느 쪽으로 가는지 확인하세요."
            ),
            // On one step alone, the cause is that step's rule.
            Kind::AlwaysAnswers(_)
            | Kind::IsOffBy(..)
            | Kind::PassesAWall(_)
            | Kind::GoesStraightOn => return None,
        })
    }
}
