//! The ladder: steps of a few tiny games, each of which needs one more rule than those before it.
//!
//! A draft fails nearly every case, which says nothing. Its first failing step says what to do next.

use std::sync::LazyLock;

use super::curated;
use crate::oracle::game::case::{Case, MAX_APPLES, MAX_SECOND, MAX_SIDE, MAX_TURNS, Rotation};
use crate::oracle::game::engine::answer;
use crate::oracle::game::facts::GameFacts;
use crate::oracle::game::misreading::Misreading as M;
use crate::oracle::game::outcome::Cause;
use crate::oracle::game::replay::Replay;
use crate::oracle::phrase::{Phrase, phrase};

#[derive(Clone, Copy)]
pub(crate) enum StepId {
    Wall,
    RightTurn,
    LeftTurn,
    SeveralTurns,
    AfterLastTurn,
    Apples,
    FreeCells,
    RightCircles,
    LeftCircles,
    Body,
    AppleCells,
    Length,
    Tail,
    EverySegment,
    AppleOnce,
    LongGames,
    Limits,
}

pub(crate) struct Step {
    pub id: StepId,
    /// What a program can do once it passes. It claims no more than the step's games can tell.
    pub skill: fn() -> Phrase,
    /// Where to look if it fails, and no cause is known. It says nothing of any one game, since it
    /// is shown beside a shrunk one.
    pub advice: fn() -> Phrase,
    /// Whether a game needs this step's rule. It also does if one of `misreadings` changes its answer.
    is_needed_by: fn(&GameFacts<'_>) -> bool,
    /// Those that first show on this step.
    pub misreadings: &'static [M],
    games: &'static [&'static str],
}

/// Many programs have one loop up to the last turn, and another after it. So some games end with a
/// turn that is never reached: all of the early ones, and one of each later rule.
pub(crate) const STEPS: &[Step] = &[
    Step {
        id: StepId::Wall,
        skill: || phrase!("going straight to the wall", "벽까지 직진하기"),
        advice: || {
            phrase!(
                "Check how the input is read, the test for the wall, and that the second of the collision is counted once and printed.",
                "입력을 제대로 읽는지, 벽 검사가 맞는지, 부딪히는 순간의 1초까지 세어 출력하는지 확인하세요."
            )
        },
        is_needed_by: |_| true,
        misreadings: &[M::LastSecondNotCounted, M::ExtraSecondCounted, M::HeadStart],
        games: &["2/0/1/3 D", "3/0/1/5 L", "5/0/1/9 D", "8/0/1/12 D"],
    },
    Step {
        id: StepId::RightTurn,
        skill: || phrase!("turning right", "오른쪽으로 방향 전환하기"),
        advice: || {
            phrase!(
                "Check that X is read as a number and D as a letter, that the turn comes after move X, what it does to the heading, and the test for the bottom wall.",
                "X를 정수로, D를 문자로 읽어 비교하는지, X번째 이동 뒤에 방향을 바꾸는지, 바뀐 방향과 아래쪽 벽 검사가 맞는지 확인하세요."
            )
        },
        is_needed_by: |game| turns_made(game).count() >= 1,
        misreadings: &[M::NeverTurns, M::LeftRightSwapped, M::TurnBeforeMove, M::TurnOneSecondLate],
        games: &["2/0/2/1 D/4 L", "3/0/2/1 D/7 D", "3/0/2/2 D/8 L", "5/0/2/3 D/12 D"],
    },
    Step {
        id: StepId::LeftTurn,
        skill: || phrase!("turning left", "왼쪽으로 방향 전환하기"),
        advice: || {
            phrase!(
                "Check what L does to the heading, above all where its number would fall below 0, and the test for the top wall.",
                "L에서 방향이 어떻게 바뀌는지(특히 방향 번호가 0보다 작아질 때)와 위쪽 벽 검사를 확인하세요."
            )
        },
        is_needed_by: |game| turns_made(game).any(|turn| turn == Rotation::Left),
        misreadings: &[],
        games: &["3/0/2/1 L/5 D", "4/0/2/2 L/9 L", "7/0/2/3 L/9 D"],
    },
    Step {
        id: StepId::SeveralTurns,
        skill: || phrase!("several turns", "방향 전환 여러 번 하기"),
        advice: || {
            phrase!(
                "Check that the program goes on to the next turn, that X counts from the start of the game, and each of the four headings and walls.",
                "다음 방향 전환으로 넘어가는지, X를 게임 시작부터 세는지, 네 방향과 네 벽이 모두 맞는지 확인하세요."
            )
        },
        is_needed_by: |game| turns_made(game).count() >= 2,
        misreadings: &[M::FirstTurnOnly, M::TurnTimesRelative],
        games: &[
            "3/0/3/1 D/2 L/9 D",
            "3/0/3/2 D/3 D/9 L",
            "4/0/4/1 D/3 L/5 L/12 D",
            "5/0/4/3 D/4 D/6 L/15 D",
        ],
    },
    Step {
        id: StepId::AfterLastTurn,
        skill: || phrase!("going on after the last turn", "마지막 방향 전환 뒤에도 계속 가기"),
        advice: || {
            phrase!(
                "Check that the last turn is read and made, that the game goes on after it, and that nothing is read past the end of the list of turns.",
                "마지막 방향 전환도 읽어서 적용하는지, 그 뒤에도 게임을 계속하는지, 방향 전환 목록의 끝을 넘어 읽지 않는지 확인하세요."
            )
        },
        is_needed_by: |game| game.answer() > game.case.last_turn_second(),
        misreadings: &[M::StopsAtLastTurn, M::LastTurnIgnored],
        games: &["2/0/1/1 D", "3/0/1/1 L", "4/0/1/2 D", "4/0/2/1 D/2 L", "4/0/2/3 D/5 D"],
    },
    Step {
        id: StepId::Apples,
        skill: || phrase!("reading apples and moving over them", "사과가 있는 칸 지나가기"),
        advice: || {
            phrase!(
                "Check how apples are read and stored, that row N and column N fit, and that the branch that eats still moves, turns and counts the second.",
                "사과 위치를 제대로 저장하는지, N행과 N열이 배열 범위 안인지, 사과를 먹을 때도 이동하고 방향을 바꾸고 시간을 세는지 확인하세요."
            )
        },
        is_needed_by: |game| !game.case.apples().is_empty(),
        misreadings: &[M::TurnSkippedWhenEating],
        games: &[
            "3/1/3 3/1/1 D",
            "3/1/1 2/1/2 D",
            "3/1/1 3/1/2 D",
            "4/3/1 2/2 2/4 2/1/1 D",
            "4/3/1 3/3 3/3 2/2/2 D/4 D",
        ],
    },
    Step {
        id: StepId::FreeCells,
        skill: || phrase!("crossing cells that the snake has left", "지나간 칸 다시 지나가기"),
        advice: || {
            phrase!(
                "Check that each move without an apple frees the oldest cell of the body: the start cell too, and after the last turn too.",
                "사과를 먹지 않고 이동할 때마다 꼬리 칸을 비우는지 확인하세요. 출발 칸도, 마지막 방향 전환 뒤에도 마찬가지입니다."
            )
        },
        is_needed_by: comes_back_to_a_cell,
        misreadings: &[M::TailNeverLeaves, M::StartStaysBody],
        games: &[
            "3/0/3/2 D/3 D/4 D",
            "3/0/3/1 D/2 D/3 D",
            "3/0/4/1 D/2 L/3 L/4 L",
            "4/0/3/2 D/4 D/6 D",
            "4/1/1 2/3/3 D/5 D/6 D",
            // After its last turn, the head runs into where the body was at that turn.
            "7/5/1 2/2 2/3 2/4 2/5 2/6/1 D/6 L/7 D/8 L/11 L/12 L",
        ],
    },
    Step {
        id: StepId::RightCircles,
        skill: || phrase!("turning right round and round", "오른쪽으로 여러 바퀴 돌기"),
        advice: || {
            phrase!(
                "Check that the heading comes round again after four right turns, however many there are.",
                "오른쪽으로 네 번 돌 때마다 방향이 처음으로 돌아오는지 확인하세요."
            )
        },
        is_needed_by: |game| furthest_turned(game, Rotation::Right) >= 4,
        misreadings: &[],
        games: &["3/0/5/1 D/2 D/3 D/4 D/5 D", "4/0/9/1 D/2 D/3 D/4 D/5 D/6 D/7 D/8 D/9 D"],
    },
    Step {
        id: StepId::LeftCircles,
        skill: || phrase!("turning left round and round", "왼쪽으로 여러 바퀴 돌기"),
        advice: || {
            phrase!(
                "Check that the heading comes round again after four left turns, and that its number never stays below 0.",
                "왼쪽으로 네 번 돌 때마다 방향이 처음으로 돌아오는지, 방향 번호가 음수로 남지 않는지 확인하세요."
            )
        },
        is_needed_by: |game| furthest_turned(game, Rotation::Left) >= 4,
        misreadings: &[],
        games: &[
            "4/0/10/1 D/2 L/3 L/4 L/5 L/6 L/7 L/8 L/9 L/10 L",
            "5/0/14/1 D/2 L/3 L/4 L/5 L/6 L/7 L/8 L/9 L/10 L/11 L/12 L/13 L/14 L",
        ],
    },
    Step {
        id: StepId::Body,
        skill: || phrase!("hitting the body", "자기 몸에 부딪히기"),
        advice: || {
            phrase!(
                "Check that an apple makes the snake longer, that each cell of the head is recorded as body, and that the head is tested against it.",
                "사과를 먹으면 길어지는지, 머리가 지난 칸을 몸으로 기록하는지, 머리와 몸의 충돌을 검사하는지 확인하세요."
            )
        },
        is_needed_by: |game| game.hit_place().is_some(),
        misreadings: &[M::BodyNeverHit],
        games: &[
            "3/6/1 2/1 3/2 1/2 2/3 1/3 3/4/2 D/4 D/5 D/6 D",
            "3/6/1 2/1 3/2 1/2 2/3 1/3 3/6/2 D/3 D/4 L/5 L/6 L/12 D",
            "3/4/1 2/2 1/2 2/3 3/6/2 D/4 D/5 D/6 L/7 L/8 L",
            "4/12/1 2/1 3/1 4/2 1/2 3/3 1/3 2/3 3/3 4/4 1/4 3/4 4/4/3 D/6 D/7 D/9 D",
        ],
    },
    Step {
        id: StepId::AppleCells,
        skill: || phrase!("finding each apple in its own cell", "사과를 제 위치에서 먹기"),
        advice: || {
            phrase!(
                "An apple is given as its row, then its column, both counted from 1. Check that each is stored as the head looks it up, in its own cell alone: in Python, the rows of [[0] * n] * n are all one list.",
                "사과는 행, 열 순서이고 1부터 셉니다. 저장할 때와 머리 위치로 찾을 때의 좌표가 같은지, 그 칸 하나에만 저장되는지 확인하세요. 파이썬의 [[0] * n] * n은 모든 행이 같은 리스트입니다."
            )
        },
        is_needed_by: |game| !game.uneaten().is_empty() && comes_back_to_a_cell(game),
        misreadings: &[M::RowColumnSwapped, M::ApplesShifted],
        games: &[
            "3/4/1 2/2 1/3 1/3 2/4/1 D/3 D/4 D/5 D",
            "3/4/1 2/2 3/3 2/3 3/4/1 D/3 L/4 L/5 L",
            "4/4/1 2/1 3/1 4/2 3/4/3 D/5 D/6 D/7 D",
            "4/4/1 2/1 3/2 3/3 3/4/3 D/5 D/6 D/7 D",
            // Two of the apples lie after the last turn.
            "4/8/1 2/1 4/2 4/3 4/4 4/4 3/3 3/2 3/3/3 D/6 D/7 D",
            // The snake eats nothing, but passes through the apples' columns, and then their rows.
            "4/3/4 2/4 3/4 4/3/3 D/4 D/5 D",
            "5/2/2 1/1 5/3/3 D/4 D/5 D",
        ],
    },
    Step {
        id: StepId::Length,
        skill: || phrase!("being no longer than it should be", "먹은 만큼만 길어지기"),
        advice: || {
            phrase!(
                "Check that the snake starts with one cell, gains exactly one for each apple, and frees its tail whenever it does not eat.",
                "길이 1로 시작해 사과마다 정확히 1씩 늘어나는지, 사과를 먹지 않았을 때는 꼬리를 비우는지 확인하세요."
            )
        },
        is_needed_by: |game| game.near_misses().next().is_some(),
        misreadings: &[M::OneCellTooLong],
        games: &[
            "3/2/1 2/2 1/3/1 D/2 D/3 D",
            "3/2/1 2/2 2/3/1 D/2 D/3 D",
            "3/2/1 3/2 3/3/2 D/3 D/4 D",
            // It ends on the body, or else a program with no body at all would pass.
            "5/4/1 2/1 3/2 5/3 5/8/3 D/5 D/6 D/7 D/9 D/12 D/13 D/14 D",
        ],
    },
    Step {
        id: StepId::Tail,
        skill: || phrase!("hitting the tail before it moves", "꼬리가 움직이기 전에 부딪히기"),
        advice: || {
            phrase!(
                "Check that the collision is tested before the tail is freed, and against the whole body. A snake that is a cell short misses its tail too, so check that no apple is lost.",
                "꼬리를 비우기 전에, 몸 전체에 대해 충돌을 검사하는지 확인하세요. 뱀이 한 칸 짧아도 꼬리에 부딪히지 않으니 빠뜨린 사과가 없는지도 확인하세요."
            )
        },
        is_needed_by: |game| game.ends_on(Cause::Tail),
        misreadings: &[M::TailLeavesFirst, M::TailFreeAfterEating],
        games: &[
            "3/3/1 3/2 2/2 3/3/2 D/3 D/4 D",
            "3/3/1 2/3 1/3 2/5/1 D/3 D/4 D/5 D/12 L",
            "3/3/1 2/3 2/3 3/4/1 D/3 L/4 L/5 L",
            "3/3/2 3/3 2/3 3/4/1 D/3 L/4 L/5 L",
        ],
    },
    Step {
        id: StepId::EverySegment,
        skill: || {
            phrase!(
                "hitting the body on the start cell, or where an apple was",
                "출발 칸이나 사과를 먹은 칸에서 몸에 부딪히기"
            )
        },
        advice: || {
            phrase!(
                "Check that (1,1) is body from the start, and that a cell becomes body when an apple is eaten there.",
                "(1,1)이 처음부터 몸인지, 사과를 먹은 칸도 몸이 되는지 확인하세요."
            )
        },
        is_needed_by: |game| game.hit().is_some_and(|laid| game.case.apples().contains(&laid.head)),
        misreadings: &[M::StartNotBody, M::EatenCellNotBody],
        games: &[
            "2/3/2 1/2 2/1 2/3/1 D/2 D/3 D",
            "4/3/1 2/2 1/2 2/4/1 D/2 D/3 D/12 L",
            "3/3/1 2/1 3/2 3/3/2 D/3 D/4 D",
            "3/4/1 2/1 3/2 2/2 3/4/2 D/3 D/4 D/12 L",
        ],
    },
    Step {
        id: StepId::AppleOnce,
        skill: || phrase!("eating an apple only once", "사과를 한 번만 먹기"),
        advice: || {
            phrase!(
                "Check that an apple is gone once it is eaten.",
                "먹은 사과를 보드에서 지우는지 확인하세요."
            )
        },
        is_needed_by: |game| {
            game.frames().iter().any(|frame| {
                frame.previous_visit.is_some() && game.case.apples().contains(&frame.head)
            })
        },
        misreadings: &[M::AppleStays],
        games: &[
            "3/2/1 2/1 3/4/2 D/3 D/4 D/5 D",
            "3/2/1 2/2 2/4/2 D/3 D/4 D/5 D",
            "4/3/1 2/1 3/1 4/4/3 D/4 D/6 D/7 D",
            // It ends on the body, or else a program that never grows would pass.
            "5/4/1 2/2 4/2 5/3 5/8/3 D/5 D/6 D/7 D/9 D/12 D/13 D/14 D",
        ],
    },
    Step {
        id: StepId::LongGames,
        skill: || phrase!("games that last long", "오래 걸리는 게임"),
        advice: || {
            phrase!(
                "A snake that goes in circles outlasts N² seconds. Check that only a collision ends the loop, and that no list of moves fills up.",
                "뱀이 빙빙 돌면 게임이 N²초를 넘길 수 있습니다. 충돌할 때만 반복을 끝내는지, 이동 기록을 담는 배열이 넘치지 않는지 확인하세요."
            )
        },
        is_needed_by: |game| game.answer() > game.case.area(),
        misreadings: &[M::ClockCappedAtArea],
        games: &[
            "2/0/4/1 D/2 D/3 D/4 D",
            "2/0/9/1 D/2 D/3 D/4 D/5 D/6 D/7 D/8 D/9 D",
            "3/0/8/2 D/4 D/6 D/8 D/10 D/12 D/14 D/16 D",
        ],
    },
    Step {
        id: StepId::Limits,
        skill: || phrase!("large boards, long lists and late seconds", "최대 크기의 입력"),
        advice: || {
            phrase!(
                "N, K and L reach 100, and X and the answer 10,000. Check the size of each array, and the depth of any recursion.",
                "N, K, L은 100까지, X와 정답은 10,000까지 커집니다. 배열마다 크기가 충분한지, 재귀가 너무 깊지 않은지 확인하세요."
            )
        },
        is_needed_by: |game| !is_modest(&game.case),
        misreadings: &[],
        games: &["x-10000", "apple-on-100-100", "length-101-hit", "answer-10000"],
    },
];

/// The games of each step.
pub(crate) static GAMES: LazyLock<Vec<Vec<Case>>> = LazyLock::new(|| {
    let parse = |text: &&str| curated::named_or_written(text);
    STEPS.iter().map(|step| step.games.iter().map(parse).collect()).collect()
});

impl Step {
    /// Stable, for scripts.
    pub fn name(&self) -> &'static str {
        match self.id {
            StepId::Wall => "wall",
            StepId::RightTurn => "right-turn",
            StepId::LeftTurn => "left-turn",
            StepId::SeveralTurns => "several-turns",
            StepId::AfterLastTurn => "after-last-turn",
            StepId::Apples => "apples",
            StepId::FreeCells => "free-cells",
            StepId::RightCircles => "right-circles",
            StepId::LeftCircles => "left-circles",
            StepId::Body => "body",
            StepId::AppleCells => "apple-cells",
            StepId::Length => "length",
            StepId::Tail => "tail",
            StepId::EverySegment => "every-segment",
            StepId::AppleOnce => "apple-once",
            StepId::LongGames => "long-games",
            StepId::Limits => "limits",
        }
    }

    fn is_needed_in(&self, game: &GameFacts<'_>) -> bool {
        let changes_answer = |&misreading: &M| {
            Replay::new(&game.case, misreading.into()).outcome.second != game.answer()
        };
        (self.is_needed_by)(game) || self.misreadings.iter().any(changes_answer)
    }
}

/// The index of the last step whose rule `case` needs.
pub(crate) fn step_of(case: &Case) -> usize {
    let game = GameFacts::new(case);
    STEPS.iter().rposition(|step| step.is_needed_in(&game)).unwrap_or(0)
}

/// Whether `case` has something that the steps bring in only after `step`, such as a turn or an apple.
/// From the body on, the steps bring in nothing new to see, and only test it more finely.
pub(crate) fn goes_beyond(step: usize, case: &Case) -> bool {
    const BODY: usize = 9;
    let mut later = STEPS[..=BODY].iter().skip(step + 1).peekable();
    // Playing the game takes time, and most searches are above those steps.
    if later.peek().is_none() {
        return false;
    }
    let game = GameFacts::new(case);
    later.any(|later| later.is_needed_in(&game))
}

/// Whether the skill and the advice of a step have anything to do with `case`.
pub(crate) fn bears_on(step: usize, case: &Case) -> bool {
    if step + 1 < STEPS.len() {
        // A snake that grows wrongly also fails the games that test its length more finely.
        let has_apples = |game: &Case| !game.apples().is_empty();
        let grows_too = GAMES[step].iter().all(has_apples) && has_apples(case);
        return STEPS[step].is_needed_in(&GameFacts::new(case))
            || grows_too && step_of(case) > step;
    }
    // An array can be too short for a game far below the problem's limits. So any game that is
    // larger than those of the other steps bears on this one.
    let numbers = |case: &Case| {
        let last_second = case.last_turn_second().max(answer(case)) as usize;
        [case.side().into(), case.apples().len(), case.turns().len(), last_second]
    };
    let is_a_record = |(index, number): (usize, usize)| {
        GAMES[..step].iter().flatten().all(|game| numbers(game)[index] < number)
    };
    numbers(case).into_iter().enumerate().any(is_a_record)
}

/// Whether a case stays clear of the limits. A second fault at a limit should not hide a misreading.
pub(crate) fn is_modest(case: &Case) -> bool {
    case.side() < MAX_SIDE / 2
        && case.apples().len() < MAX_APPLES / 2
        && case.turns().len() < MAX_TURNS / 2
        && case.last_turn_second() < MAX_SECOND / 50
}

fn comes_back_to_a_cell(game: &GameFacts<'_>) -> bool {
    game.frames().iter().any(|frame| frame.previous_visit.is_some())
}

fn turns_made<'a>(game: &'a GameFacts<'_>) -> impl Iterator<Item = Rotation> + 'a {
    game.frames().iter().filter_map(|frame| frame.turned)
}

/// The most quarter turns by which the snake ever gets round, one way.
fn furthest_turned(game: &GameFacts<'_>, way: Rotation) -> i32 {
    let (mut turned, mut furthest) = (0, 0);
    for turn in turns_made(game) {
        turned += if turn == way { 1 } else { -1 };
        furthest = furthest.max(turned);
    }
    furthest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::game::case::Cell;

    #[test]
    fn each_game_needs_the_rule_of_its_step_and_no_later_one() {
        for (index, games) in GAMES.iter().enumerate() {
            for game in games {
                assert_eq!(STEPS[step_of(game)].name(), STEPS[index].name(), "{game:?}");
            }
        }
    }

    /// The apples as a program has them that keeps only one of each one's two numbers.
    fn with_apples_spread(game: &Case, is_in_line: fn(Cell, Cell) -> bool) -> u32 {
        let is_apple = |&cell: &Cell| game.apples().iter().any(|&apple| is_in_line(apple, cell));
        let apples = Cell::all(game.side()).filter(|&cell| cell != Cell::START).filter(is_apple);
        answer(&Case::new(game.side(), apples.collect(), game.turns().to_vec()).unwrap())
    }

    /// After the last turn, only the head moves.
    fn with_frozen_body(game: &Case) -> u32 {
        let frames = Replay::right(game).frames;
        let last_turn = game.last_turn_second() as usize;
        let Some(frame) = frames.get(last_turn) else { return answer(game) };
        let body = &frames[last_turn + 1 - frame.length..=last_turn];
        let (mut head, mut second) = (frame.heading.step(frame.head), last_turn + 1);
        while head.is_on_board(game.side()) && body.iter().all(|laid| laid.head != head) {
            (head, second) = (frame.heading.step(head), second + 1);
        }
        second as u32
    }

    fn failing_steps(program: impl Fn(&Case) -> u32) -> Vec<&'static str> {
        let small = STEPS.iter().zip(&*GAMES).take(STEPS.len() - 1);
        let failing = small.filter(|(_, games)| games.iter().any(|it| program(it) != answer(it)));
        failing.map(|(step, _)| step.name()).collect()
    }

    fn misread(game: &Case, misreading: M) -> u32 {
        Replay::new(game, misreading.into()).outcome.second
    }

    #[test]
    fn a_program_first_fails_the_step_that_it_cannot_do() {
        assert_eq!(failing_steps(with_frozen_body)[0], "free-cells");
        for is_in_line in
            [|a: Cell, b: Cell| a.column == b.column, |a: Cell, b: Cell| a.row == b.row]
        {
            assert!(
                failing_steps(|it| with_apples_spread(it, is_in_line)).contains(&"apple-cells")
            );
        }
        let by_column = failing_steps(|it| with_apples_spread(it, |a, b| a.column == b.column));
        assert_eq!(by_column[0], "apple-cells");
    }

    #[test]
    fn a_collision_is_tested_both_before_and_after_the_last_turn() {
        for misreading in
            [M::BodyNeverHit, M::TailLeavesFirst, M::StartNotBody, M::EatenCellNotBody]
        {
            let own_step = failing_steps(|game| misread(game, misreading))[0];
            for after_the_last_turn in [false, true] {
                let in_one_loop = |game: &Case| {
                    let is_there = (answer(game) > game.last_turn_second()) == after_the_last_turn;
                    if is_there { misread(game, misreading) } else { answer(game) }
                };
                assert_eq!(failing_steps(in_one_loop)[0], own_step, "{misreading:?}");
            }
        }
    }

    #[test]
    fn a_step_bears_only_on_games_that_have_what_it_is_about() {
        let bears = |step, text: &str| bears_on(step, &text.parse().unwrap());
        assert!(bears(5, "2/1/2 2/1/1 L") && !bears(5, "2/0/1/1 L"));
        assert!(bears(16, "2/0/1/101 L") && bears(16, "20/0/1/1 L") && !bears(16, "2/0/1/1 L"));
    }

    #[test]
    fn a_game_goes_beyond_a_step_by_what_a_learner_can_see_in_it() {
        let last_step_outgrown = |text: &str| {
            let case = text.parse().unwrap();
            (0..STEPS.len())
                .rfind(|&step| goes_beyond(step, &case))
                .map(|step| STEPS[step + 1].name())
        };
        assert_eq!(last_step_outgrown("2/0/1/3 D"), None);
        assert_eq!(last_step_outgrown("2/0/1/1 L"), Some("after-last-turn"));
        assert_eq!(last_step_outgrown("2/3/2 1/2 2/1 2/3/1 D/2 D/3 D"), Some("body"));
    }

    #[test]
    fn no_step_is_passed_by_luck() {
        for offset in -3..=3 {
            let never_turns = |game: &Case| u32::from(game.side()).saturating_add_signed(offset);
            let failing = failing_steps(never_turns);
            assert!(STEPS[1..16].iter().all(|step| failing.contains(&step.name())), "{offset}");
        }
        for constant in 1..30 {
            assert_eq!(failing_steps(|_| constant).len(), STEPS.len() - 1, "{constant}");
        }
        let without_a_body = failing_steps(|game| misread(game, M::BodyNeverHit));
        assert_eq!(without_a_body, Vec::from_iter(STEPS[9..15].iter().map(|step| step.name())));
    }

    #[test]
    fn each_misreading_first_fails_the_step_that_lists_it() {
        for &misreading in M::ALL {
            let fails = |game| Replay::new(game, misreading.into()).outcome.second != answer(game);
            assert_eq!(
                GAMES.iter().position(|games| games.iter().any(fails)),
                STEPS.iter().position(|step| step.misreadings.contains(&misreading)),
                "{misreading:?}"
            );
        }
    }
}
