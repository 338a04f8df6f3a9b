//! Known wrong versions of the rules. [`super::replay`] plays them.

use crate::oracle::phrase::{Phrase, phrase};

macro_rules! misreadings {
    ($($variant:ident $name:literal, $en:literal, $ko:literal, $cause_en:literal, $cause_ko:literal;)*) => {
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

            /// What usually lies behind it. Only answers are seen, so this is not known of any program.
            pub fn likely_cause(self) -> Phrase {
                match self {
                    $(Self::$variant => phrase!($cause_en, $cause_ko),)*
                }
            }
        }
    };
}

misreadings! {
    StartNotBody "start-not-body",
        "the first segment, on (1,1), cannot be hit",
        "출발 칸 (1,1)을 몸으로 취급하지 않습니다",
        "(1,1) is not marked as body before the first move, or the test for a collision skips it.",
        "첫 이동 전에 (1,1)을 몸으로 표시하지 않았거나, 충돌 검사에서 그 칸을 건너뛰는 경우";
    TailLeavesFirst "tail-leaves-first",
        "the tail cell can never be hit",
        "꼬리를 먼저 옮겨서 꼬리에는 부딪히지 않습니다",
        "the tail is freed before the test for a collision, or that test leaves it out.",
        "충돌을 검사하기 전에 꼬리를 비우거나, 검사에서 꼬리를 빼는 경우";
    TailFreeAfterEating "tail-free-after-eating",
        "the tail cell cannot be hit in the second after eating",
        "사과를 먹은 직후에는 꼬리에 부딪히지 않습니다",
        "the snake grows a second late, or the tail loses its mark in the second of eating.",
        "길이가 1초 늦게 늘어나거나, 사과를 먹을 때 꼬리의 몸 표시를 지우는 경우";
    EatenCellNotBody "eaten-cell-not-body",
        "a segment laid down while eating cannot be hit",
        "사과를 먹은 칸을 몸으로 취급하지 않습니다",
        "the head's cell is marked as body only where there is no apple.",
        "사과가 없을 때만 머리가 들어간 칸을 몸으로 표시하는 경우";
    AppleStays "apple-stays",
        "an eaten apple can be eaten again",
        "이미 먹은 사과를 또 먹습니다",
        "the apple is not removed, or the tail puts it back.",
        "먹은 사과를 지우지 않거나, 꼬리가 지나가며 되살리는 경우";
    RowColumnSwapped "row-column-swapped",
        "apples are given as column, row",
        "사과 위치를 열, 행 순서로 읽습니다",
        "row and column change places, in reading or in moving. The row comes first, and moving right changes the column.",
        "읽을 때나 움직일 때 행과 열이 바뀐 경우(입력은 행이 먼저이고, 오른쪽으로 가면 열이 바뀝니다)";
    LeftRightSwapped "left-right-swapped",
        "L turns right and D turns left",
        "L에서 오른쪽으로, D에서 왼쪽으로 돕니다",
        "the letters or the headings are the wrong way round. D is clockwise (right, down, left, up), and rows grow downwards.",
        "문자나 방향의 순서가 뒤바뀐 경우(D는 시계 방향이고, 행 번호는 아래로 갈수록 커집니다)";
    TurnTimesRelative "turn-times-relative",
        "X counts from the previous turn",
        "X를 직전 방향 전환부터 센 시간으로 봅니다",
        "the clock starts again at each turn. X counts from the start of the game.",
        "방향을 바꿀 때마다 시간을 새로 세는 경우(X는 게임 시작부터 흐른 시간입니다)";
    TurnBeforeMove "turn-before-move",
        "a turn applies before second X's move",
        "X초째 이동을 하기 전에 방향을 바꿉니다",
        "the turn comes before the move, or the clock is one ahead there.",
        "이동보다 방향 전환을 먼저 하거나, 시간을 1초 먼저 세는 경우";
    StopsAtLastTurn "stops-at-last-turn",
        "the game ends at the last X",
        "마지막 방향 전환에서 게임을 끝냅니다",
        "the loop ends with the list of turns. The snake should go straight on until it hits something.",
        "방향 전환 목록이 끝나면 반복도 끝나는 경우(그 뒤에도 부딪힐 때까지 직진해야 합니다)";
    ClockCappedAtArea "clock-capped-at-area",
        "the game ends by second N² once the turns are used up",
        "방향 전환이 끝나면 게임이 N²초를 넘지 않는다고 봅니다",
        "the loop has a limit. A snake that goes in circles outlasts N² seconds.",
        "반복 횟수에 한도를 둔 경우(뱀이 빙빙 돌면 게임이 N²초를 넘길 수 있습니다)";
    LastSecondNotCounted "last-second-not-counted",
        "the fatal second does not count",
        "부딪힌 마지막 1초를 세지 않습니다",
        "the clock advances only after the test for a collision, or starts too low.",
        "충돌을 검사한 뒤에야 시간을 늘리거나, 시간의 초깃값이 작은 경우";
    ExtraSecondCounted "extra-second-counted",
        "the game ends one second after the collision",
        "부딪힌 뒤 1초를 더 셉니다",
        "the clock starts too high, or 1 is added to it twice. The first move is second 1.",
        "시간의 초깃값이 크거나, 1을 한 번 더 더하는 경우(첫 이동이 1초입니다)";
    TurnOneSecondLate "turn-one-second-late",
        "a turn applies one second after X",
        "X초보다 1초 늦게 방향을 바꿉니다",
        "X is compared with a clock that is one behind. Move X + 1 should have the new heading.",
        "1초 늦은 시각과 X를 비교하는 경우(X + 1번째 이동부터 새 방향이어야 합니다)";
    LastTurnIgnored "last-turn-ignored",
        "the last turn in the list does not exist",
        "마지막 방향 전환을 무시합니다",
        "a loop or a test stops one short of the end of the list of turns.",
        "방향 전환 목록의 마지막 항목을 빠뜨리는 경우";
    TurnSkippedWhenEating "turn-skipped-when-eating",
        "no turn happens in a second in which an apple is eaten",
        "사과를 먹는 순간에는 방향을 바꾸지 않습니다",
        "only the branch without an apple looks for a turn.",
        "사과가 없을 때만 방향 전환을 확인하는 경우";
    StartStaysBody "start-stays-body",
        "the start cell (1,1) is never freed",
        "출발 칸 (1,1)을 끝까지 몸으로 취급합니다",
        "(1,1) is marked but is not in the list of the body, or row 1 or column 1 counts as wall.",
        "(1,1)을 표시만 하고 몸의 목록에 넣지 않았거나, 1행이나 1열을 벽으로 취급하는 경우";
    TailNeverLeaves "tail-never-leaves",
        "a cell stays body for ever",
        "한 번 지나간 칸을 계속 몸으로 취급합니다",
        "the tail's cell is not cleared in a second without an apple, or another cell is.",
        "사과를 먹지 않았을 때 꼬리 칸을 비우지 않거나, 다른 칸을 비우는 경우";
    BodyNeverHit "body-never-hit",
        "only walls end the game",
        "벽에 부딪힐 때만 게임을 끝냅니다",
        "apples do not make the snake grow, or the head is not tested against the body.",
        "사과를 먹어도 길어지지 않거나, 머리와 몸의 충돌을 검사하지 않는 경우";
    ApplesShifted "apples-shifted",
        "every apple lies one row lower and one column further right",
        "사과가 한 칸씩 오른쪽 아래에 있다고 봅니다",
        "the board counts from 0, and the input from 1.",
        "입력은 1부터 세는데 보드는 0부터 세는 경우";
    FirstTurnOnly "first-turn-only",
        "only the first turn is made",
        "첫 번째 방향 전환만 합니다",
        "it does not go on to the next turn in the list.",
        "방향을 바꾼 뒤 목록의 다음 방향 전환으로 넘어가지 않는 경우";
    NeverTurns "never-turns",
        "no turn is made",
        "방향을 한 번도 바꾸지 않습니다",
        "X is kept as text and not as a number, or the new heading is lost.",
        "X를 정수가 아닌 문자열로 읽거나, 바꾼 방향을 저장하지 않는 경우";
    HeadStart "head-start",
        "the snake starts too long: two cells, with its head on (1,2)",
        "뱀이 처음부터 두 칸이고 머리가 (1,2)에 있다고 봅니다",
        "the body starts with more than the one cell (1,1).",
        "처음 몸에 (1,1) 말고 다른 칸도 넣은 경우";
    OneCellTooLong "one-cell-too-long",
        "the snake is always one cell too long",
        "뱀을 실제보다 한 칸 길게 봅니다",
        "the length starts at 2, or (1,1) goes into the body twice.",
        "길이를 2로 시작하거나, (1,1)을 몸에 두 번 넣는 경우";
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
