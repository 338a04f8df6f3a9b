//! The games that `crosscheck` plays, in the process that it supervises.
//!
//! They come in batches, each on engines of its own. What an engine has played before can change
//! its outcome, so this keeps the result the same for any number of jobs.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::LazyLock;

use crate::cli::console::Console;
use crate::cli::progress::ProgressLine;
use crate::cli::status::Status;
use crate::cli::{args, inputs};
use crate::coverage::exhaustive::Branch;
use crate::coverage::positions::{LARGEST_SIDE, Position};
use crate::error::Result;
use crate::oracle::cases::covering::COVERING;
use crate::oracle::cases::curated::{self, CURATED};
use crate::oracle::cases::mix::generate;
use crate::oracle::divergence::search::Search;
use crate::oracle::game::case::Case;
use crate::oracle::phrase::{Phrase, phrase};
use crate::run::parallel::map_in_order;

/// A bookmark is the number of the first batch that has not passed, or else this.
pub(super) const FINISHED: &str = "finished";

const GENERATED_IN_A_BATCH: u64 = 500;
const COVERING_BATCHES: u64 = 50;
/// Each then has more than 65,536 games, so that a 16-bit count in an engine would wrap.
const POSITION_BATCHES: u64 = 12;

static POSITIONS: LazyLock<Vec<Position>> = LazyLock::new(Position::all);

#[derive(Clone, Copy)]
enum Source<'a> {
    Curated,
    Generated { seed: u64, cases: u64 },
    Covering,
    Positions,
    Exhaustive(&'a [Branch]),
}

impl Source<'_> {
    fn batches(self) -> u64 {
        match self {
            Self::Curated => 1,
            Self::Generated { cases, .. } => cases.div_ceil(GENERATED_IN_A_BATCH),
            Self::Covering => COVERING_BATCHES,
            Self::Positions => POSITION_BATCHES,
            Self::Exhaustive(branches) => branches.len() as u64,
        }
    }

    /// Returns how many games were played.
    fn play(self, batch: u64, search: &Search) -> u64 {
        let mut games = 0;
        let mut check = |game: &Case| {
            // Making the games has used the engines, and a repro is to hold none of that.
            if games == 0 {
                search.start_again();
            }
            search.check(game);
            games += 1;
        };
        search.start_again();
        match self {
            Self::Curated => curated::all().for_each(check),
            Self::Generated { seed, cases } => {
                let indices =
                    (batch * GENERATED_IN_A_BATCH..cases).take(GENERATED_IN_A_BATCH as usize);
                Vec::from_iter(indices.map(|index| generate(seed, index))).iter().for_each(check);
            }
            Self::Covering => self.share_of(&COVERING, batch).iter().for_each(check),
            Self::Positions => {
                for position in self.share_of(&POSITIONS, batch) {
                    position.for_each_game(|game| check(&game));
                }
            }
            Self::Exhaustive(branches) => {
                branches[batch as usize].for_each_game(|game| check(&game))
            }
        }
        games
    }

    fn share_of<T>(self, all: &[T], batch: u64) -> &[T] {
        let start_of = |batch: u64| all.len() * batch as usize / self.batches() as usize;
        &all[start_of(batch)..start_of(batch + 1)]
    }
}

/// Returns only if the engines agree on every game.
pub(super) fn run(
    search: &Search,
    resume_at: Option<u64>,
    args: &args::Crosscheck,
    console: Console,
) -> Result<Status> {
    let seed = args.seed.unwrap_or(0);
    let branches;
    let sources = if args.exhaustive {
        branches = Branch::all(args.max_n as u8, args.seconds);
        vec![Source::Exhaustive(&branches)]
    } else if args.cases > 0 {
        let generated = Source::Generated { seed, cases: args.cases };
        vec![Source::Curated, generated, Source::Covering, Source::Positions]
    } else {
        Vec::new()
    };
    let count: u64 = sources.iter().map(|source| source.batches()).sum();
    let play = |mut batch: u64| {
        for source in &sources {
            if batch < source.batches() {
                return source.play(batch, search);
            }
            batch -= source.batches();
        }
        unreachable!("the batches were counted")
    };

    if let Some(first) = resume_at {
        (first..count).for_each(|batch| _ = play(batch));
        return Ok(Status::AllIsWell);
    }

    // The user's games may come from a pipe, which cannot be read again, so they get a full journal.
    let tests = inputs::load_tests(&args.tests, args.cases > 0, console)?;
    search.start_again();
    tests.iter().for_each(|test| search.check(&test.case));
    search.stop_writing_each_game();

    let progress = ProgressLine::new(console.lang);
    let (mut passed, mut games) = (0, 0);
    search.bookmark("0");
    let take = |played| {
        (passed, games) = (passed + 1, games + played);
        search.bookmark(&passed.to_string());
        progress.show(|| phrase!("comparing", "비교 중"), Some((passed, count)));
        Ok::<_, Infallible>(ControlFlow::Continue(()))
    };
    let jobs = &mut vec![(); args.jobs.count()];
    let Ok(()) = map_in_order(0..count, jobs, |(), batch| play(batch), take);
    drop(progress);
    console.say(&summary(args, tests.len() as u64, games))?;
    Ok(Status::AllIsWell)
}

/// `games` are all that were played besides the user's own.
fn summary(args: &args::Crosscheck, own: u64, games: u64) -> Phrase {
    if args.exhaustive {
        let (side, seconds) = (args.max_n, args.seconds);
        return phrase!(
            "the engines agree on all {games} distinct games up to {side}×{side} with choices through second {seconds}",
            "{side}×{side} 이하, {seconds}초까지 선택하는 서로 다른 게임 {games}개 모두에서 엔진이 일치합니다"
        );
    }
    if args.cases == 0 {
        return phrase!(
            "the engines agree on {own} cases",
            "테스트 {own}개에서 엔진이 모두 일치합니다"
        );
    }
    let (cases, seed) = (own + args.cases, args.seed.unwrap_or(0));
    let (curated, covering, positions) = (CURATED.len(), COVERING.len(), POSITIONS.len());
    let moves = games - args.cases - (curated + covering) as u64;
    phrase!(
        "the engines agree on {cases} cases (seed {seed}), {curated} curated cases, {covering} covering games, and all {moves} moves from the {positions} positions on boards up to {LARGEST_SIDE}×{LARGEST_SIDE}",
        "테스트 {cases}개(시드 {seed}), 선별 테스트 {curated}개, 전 범위 게임 {covering}개, {LARGEST_SIDE}×{LARGEST_SIDE} 이하 보드의 국면 {positions}개에서 가능한 이동 {moves}가지 모두에서 엔진이 일치합니다"
    )
}
