//! Timing for ratios.

use std::time::Instant;

/// The best time of each contender, in seconds. They take turns, so that a slow
/// spell of the machine falls on all of them.
pub fn race<const N: usize>(rounds: usize, mut contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (contender, best) in contenders.iter_mut().zip(&mut best) {
            let started = Instant::now();
            contender();
            *best = best.min(started.elapsed().as_secs_f64());
        }
    }
    best
}
