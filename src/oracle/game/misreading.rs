//! Known wrong versions of the rules. [`super::replay`] plays them.

use crate::oracle::phrase::{Phrase, phrase};

macro_rules! misreadings {
    ($($variant:ident $name:literal, $en:literal, $ko:literal, $fix_en:literal, $fix_ko:literal;)*) => {
        /// One way to get the rules wrong.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Misreading {
            $($variant,)*
        }

        impl Misreading {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// Completes "the program behaves as if".
            pub fn belief(self) -> Phrase {
                match self {
                    $(Self::$variant => phrase!($en, $ko),)*
                }
            }

            pub fn usual_fix(self) -> Phrase {
                match self {
                    $(Self::$variant => phrase!($fix_en, $fix_ko),)*
                }
            }
        }
    };
}

misreadings! {
    StartNotBody "start-not-body",
        "the first segment, on (1,1), cannot be hit",
        "출발 칸 (1,1)의 첫 마디를 몸으로 치지 않습니다",
        "Mark (1,1) as body before the first move.",
        "첫 이동 전에 (1,1)을 몸으로 표시하세요.";
    TailLeavesFirst "tail-leaves-first",
        "the tail cell can never be hit",
        "꼬리가 먼저 빠져서 꼬리 칸에는 부딪히지 않습니다",
        "Test for a collision before you free the tail.",
        "꼬리를 비우기 전에 충돌부터 검사하세요.";
    TailFreeAfterEating "tail-free-after-eating",
        "the tail cell cannot be hit in the second after eating",
        "사과를 먹은 바로 다음 초에는 꼬리 칸에 부딪히지 않습니다",
        "Grow in the second of eating: keep the tail where it is, still marked as body.",
        "사과를 먹은 그 초에 꼬리를 그대로 두고, 몸 표시도 남겨 두세요.";
    EatenCellNotBody "eaten-cell-not-body",
        "a segment laid down while eating cannot be hit",
        "사과를 먹은 칸의 마디를 몸으로 치지 않습니다",
        "Mark the head's cell as body in both branches, apple or not.",
        "사과가 있든 없든 머리가 들어간 칸을 몸으로 표시하세요.";
    AppleStays "apple-stays",
        "an eaten apple can be eaten again",
        "이미 먹은 사과를 또 먹습니다",
        "Remove the apple when it is eaten.",
        "먹은 사과는 보드에서 지우세요.";
    RowColumnSwapped "row-column-swapped",
        "apples are given as column, row",
        "사과 위치를 열, 행 순서로 읽습니다",
        "Read the row first, then the column; moving right changes the column.",
        "행을 먼저, 열을 나중에 읽으세요. 오른쪽으로 가면 열이 바뀝니다.";
    LeftRightSwapped "left-right-swapped",
        "L turns right and D turns left",
        "L에서 오른쪽으로, D에서 왼쪽으로 돕니다",
        "D is clockwise (right, down, left, up), and rows grow downwards.",
        "D는 시계 방향(오른쪽, 아래, 왼쪽, 위)이고, 행 번호는 아래로 갈수록 커집니다.";
    TurnTimesRelative "turn-times-relative",
        "X counts from the previous turn",
        "X를 직전 방향 전환부터 센 시간으로 봅니다",
        "Compare X with one clock that runs from the start of the game.",
        "X는 게임 시작부터 흐른 시간과 비교하세요.";
    TurnBeforeMove "turn-before-move",
        "a turn applies before second X's move",
        "X초의 이동을 하기 전에 방향을 바꿉니다",
        "Move first, then turn when the clock equals X.",
        "먼저 이동하고, 시각이 X이면 그다음에 방향을 바꾸세요.";
    StopsAtLastTurn "stops-at-last-turn",
        "the game ends at the last X",
        "마지막 방향 전환에서 게임을 끝냅니다",
        "After the last turn, go straight on until the head hits something.",
        "마지막 방향 전환 뒤에도 부딪힐 때까지 직진하세요.";
    ClockCappedAtArea "clock-capped-at-area",
        "the game ends by second N² once the turns are used up",
        "방향 전환이 끝나면 게임이 N²초를 넘지 않는다고 봅니다",
        "Loop until a collision: a snake that goes in circles outlasts N² seconds.",
        "충돌할 때까지 반복하세요. 빙빙 도는 뱀은 N²초보다 오래 삽니다.";
    LastSecondNotCounted "last-second-not-counted",
        "the fatal second does not count",
        "부딪힌 마지막 1초를 세지 않습니다",
        "Advance the clock before you test for a collision.",
        "충돌을 검사하기 전에 시각을 1 늘리세요.";
    ExtraSecondCounted "extra-second-counted",
        "the game ends one second after the collision",
        "부딪힌 뒤 1초를 더 셉니다",
        "Print the second of the collision itself; the first move is second 1.",
        "부딪힌 바로 그 초를 출력하세요. 첫 이동이 1초입니다.";
    TurnOneSecondLate "turn-one-second-late",
        "a turn applies one second after X",
        "X초보다 1초 늦게 방향을 바꿉니다",
        "Turn right after move number X, so that move X + 1 has the new heading.",
        "X번째 이동 직후에 방향을 바꿔서 X + 1번째 이동부터 새 방향으로 가세요.";
    LastTurnIgnored "last-turn-ignored",
        "the last turn in the list does not exist",
        "마지막 방향 전환을 무시합니다",
        "Check the bounds of the turn list: all L turns apply.",
        "방향 전환 목록의 범위를 확인하세요. L개가 모두 적용됩니다.";
    TurnSkippedWhenEating "turn-skipped-when-eating",
        "no turn happens in a second in which an apple is eaten",
        "사과를 먹은 초에는 방향을 바꾸지 않습니다",
        "Look for a turn after every move, outside the apple branch.",
        "사과를 먹었는지와 상관없이 이동할 때마다 방향 전환을 확인하세요.";
    StartStaysBody "start-stays-body",
        "the start cell (1,1) is never freed",
        "출발 칸 (1,1)이 끝까지 몸으로 남습니다",
        "Free (1,1) when the tail leaves it, and check that row 1 and column 1 are on the board.",
        "꼬리가 (1,1)을 떠나면 비우고, 1행과 1열이 보드 안으로 처리되는지 확인하세요.";
    TailNeverLeaves "tail-never-leaves",
        "a cell stays body for ever",
        "한 번 지나간 칸이 계속 몸으로 남습니다",
        "Clear the tail's cell in every second without an apple.",
        "사과를 먹지 않은 초마다 꼬리 칸을 비우세요.";
    BodyNeverHit "body-never-hit",
        "only walls end the game",
        "벽에 부딪힐 때만 게임을 끝냅니다",
        "Check that apples make the snake grow, and that the head is tested against the body.",
        "사과를 먹으면 길어지는지, 머리와 몸의 충돌을 검사하는지 확인하세요.";
    ApplesShifted "apples-shifted",
        "every apple lies one row lower and one column further right",
        "사과가 한 칸씩 오른쪽 아래에 있다고 봅니다",
        "The input counts from 1: subtract 1 if your board counts from 0.",
        "입력은 1부터 셉니다. 보드가 0부터 시작한다면 1을 빼세요.";
    FirstTurnOnly "first-turn-only",
        "only the first turn is made",
        "첫 번째 방향 전환만 합니다",
        "After a turn, go on to the next one in the list.",
        "방향을 바꾼 뒤에는 목록의 다음 방향 전환으로 넘어가세요.";
    NeverTurns "never-turns",
        "no turn is made",
        "방향을 한 번도 바꾸지 않습니다",
        "Check that X is read as a number, not as text, and that the new heading is kept.",
        "X를 문자열이 아닌 수로 읽는지, 바꾼 방향을 저장하는지 확인하세요.";
    HeadStart "head-start",
        "the snake starts too long: two cells, with its head on (1,2)",
        "뱀이 처음부터 두 칸이고 머리가 (1,2)에 있다고 봅니다",
        "Start with one cell, on (1,1).",
        "(1,1) 한 칸으로 시작하세요.";
    OneCellTooLong "one-cell-too-long",
        "the snake is always one cell too long",
        "뱀을 실제보다 한 칸 길게 봅니다",
        "Start with a length of 1, and put (1,1) into the body only once.",
        "길이 1로 시작하고, (1,1)은 몸에 한 번만 넣으세요.";
}

/// The rules as a program understands them: the right ones, bent by a set of misreadings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules(u32);

impl Rules {
    pub const RIGHT: Self = Self(0);

    pub fn with(self, misreading: Misreading) -> Self {
        Self(self.0 | 1 << misreading as u32)
    }

    pub fn has(self, misreading: Misreading) -> bool {
        self.with(misreading) == self
    }

    pub fn without(self, misreading: Misreading) -> Self {
        Self(self.0 & !(1 << misreading as u32))
    }

    pub fn filter(self, is_kept: impl Fn(Misreading) -> bool) -> Self {
        self.misreadings().filter(|&misreading| is_kept(misreading)).fold(Self::RIGHT, Self::with)
    }

    pub fn misreadings(self) -> impl Iterator<Item = Misreading> {
        Misreading::ALL.iter().copied().filter(move |&misreading| self.has(misreading))
    }
}

impl From<Misreading> for Rules {
    fn from(misreading: Misreading) -> Self {
        Self::RIGHT.with(misreading)
    }
}
