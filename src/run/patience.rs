//! How long a game may run before it is suspected of never ending.
//!
//! Only a run with the whole limit makes a timeout certain, and that takes seconds. So a program
//! that hangs is investigated under short limits, and only the game that is shown gets the whole one.

use std::time::Duration;

use super::executor::LIGHT_SIZE;
use super::observation::Observation;
use crate::oracle::game::case::Case;
use crate::oracle::game::size::size;
use crate::process::{Limits, SYSTEM, System};

/// Far more than a right solution needs, and little enough that a spinning one is noticed soon.
/// Starting a process is several times slower on Windows.
pub(crate) const FIRST_PATIENCE: Duration =
    Duration::from_secs(if matches!(SYSTEM, System::Windows) { 4 } else { 1 });
/// CPU time is counted in ticks of 10 ms.
const LEAST: Duration = Duration::from_millis(20);
/// How many times as long as the slowest game so far another may take.
const MARGIN: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    whole: Limits,
    /// It grows once a game has proved to be slow, and not endless.
    usual: Duration,
    /// The longest that a light game, and any game, has taken to end.
    slowest_light: Option<Duration>,
    slowest: Duration,
    /// Whether a timeout under short limits is taken at its word for now.
    pub defers_timeouts: bool,
    pub has_timed_out: bool,
}

impl Patience {
    pub fn new(whole: Limits) -> Self {
        Self {
            whole,
            usual: FIRST_PATIENCE,
            slowest_light: None,
            slowest: Duration::ZERO,
            defers_timeouts: false,
            has_timed_out: false,
        }
    }

    /// Learns the program's pace from a run.
    pub fn note(&mut self, observed: &Observation) {
        let run = &observed.run;
        if !run.was_stopped() {
            self.slowest = self.slowest.max(run.wall);
            // `size` plays the whole game, so the cheap test comes first.
            if Some(run.wall) > self.slowest_light && size(&observed.case) <= LIGHT_SIZE {
                self.slowest_light = Some(run.wall);
            }
        }
    }

    /// For a game that timed out under short limits, and then ended after `time`.
    pub fn allow_for(&mut self, time: Duration) {
        self.usual = self.usual.max(2 * time);
    }

    /// The limits of a run that is not the last word.
    pub fn usual_limits(&self) -> Limits {
        self.whole.shortened(self.usual)
    }

    /// The limits under which a first timeout is looked for.
    pub fn first_limits(&self) -> Limits {
        let usual = self.usual_limits();
        if !self.defers_timeouts {
            return usual;
        }
        let cpu = (self.whole.cpu / 10).max(MARGIN * self.slowest).max(LEAST);
        Limits { cpu: cpu.min(usual.cpu), ..usual }
    }

    /// Once a program has timed out, further timeouts are likely, and so are made cheap.
    pub fn limits_for(&self, case: &Case) -> Limits {
        if self.has_timed_out { self.short_limits(case) } else { self.first_limits() }
    }

    /// A few times what games of this weight have taken.
    pub fn short_limits(&self, case: &Case) -> Limits {
        let time = match self.slowest_light {
            None => self.whole.cpu / 50,
            Some(slowest) if size(case) <= LIGHT_SIZE => MARGIN * slowest,
            Some(_) => MARGIN * self.slowest,
        };
        self.whole.shortened(time.max(LEAST))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::{End, Run};
    use crate::run::pretence::{ends, prints, seen};
    use crate::run::settings::Settings;

    #[test]
    fn limits_follow_the_pace_of_the_games_that_ended() {
        let [light, heavy] = ["2/0/1/1 L", "100/0/2/99 D/198 D"].map(|it| it.parse().unwrap());
        let taking = |time| Run { wall: Duration::from_millis(time), ..prints(0) };
        let allowed =
            |it: Patience| [&light, &heavy].map(|game| it.limits_for(game).cpu.as_millis());

        let mut patience = Patience::new(Settings::default().limits(None));
        assert_eq!(allowed(patience), [1_000; 2]);
        patience.defers_timeouts = true;
        assert_eq!(allowed(patience), [500; 2]);
        patience.has_timed_out = true;
        patience.note(&seen(&light, ends(End::OutOfTime)));
        assert_eq!(allowed(patience), [100; 2]);
        patience.note(&seen(&light, taking(1)));
        patience.note(&seen(&heavy, taking(300)));
        assert_eq!(allowed(patience), [20, 900]);
        patience.has_timed_out = false;
        assert_eq!(allowed(patience), [900; 2]);
    }
}
