//! Long and irregular games, for a program with undefined behaviour.
//!
//! What it reads past an end is often harmless until old contents come round again. That takes many
//! turns, which few games of a default run have.

use std::time::{Duration, Instant};

use crate::error::Result;
use crate::oracle::cases::families::{Bounds, Family, IRREGULAR, LONG_SNAKE, MARATHON};
use crate::oracle::cases::mix::from_family;
use crate::oracle::game::case::Case;
use crate::run::executor::Executor;
use crate::run::observation::Observation;
use crate::run::plan::Plan;
use crate::run::sweep::sweep;

const MIX: [&Family; 8] =
    [IRREGULAR, IRREGULAR, IRREGULAR, MARATHON, IRREGULAR, IRREGULAR, IRREGULAR, LONG_SNAKE];
const BATCH: u64 = 200;
/// An ordinary program plays them all, so its verdict does not depend on the clock.
const MOST_BATCHES: u64 = 20;
const MOST_TIME: Duration = Duration::from_secs(8);

pub(crate) struct LongGames {
    pub passed: u64,
    pub failure: Option<Observation>,
}

pub(crate) fn play(executor: &mut Executor<'_>, seed: u64) -> Result<LongGames> {
    let (started, mut passed) = (Instant::now(), 0);
    for batch in 0..MOST_BATCHES {
        let games =
            Vec::from_iter((0..BATCH).filter_map(|index| game(seed, batch * BATCH + index)));
        let swept = sweep(executor, &Plan { earlier: &games, ..Plan::EMPTY })?;
        passed += swept.passed;
        if swept.failure.is_some() || started.elapsed() > MOST_TIME {
            return Ok(LongGames { passed, failure: swept.failure });
        }
    }
    Ok(LongGames { passed, failure: None })
}

fn game(seed: u64, index: u64) -> Option<Case> {
    let family = MIX[index as usize % MIX.len()];
    // A default run has used the low indexes.
    from_family(family, &Bounds::FULL, seed, !index)
}
