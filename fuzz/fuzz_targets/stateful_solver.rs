//! A solver whose fault needs an earlier game, and whose state only a new process resets.

#![no_main]

use std::sync::atomic::{AtomicU8, Ordering};

use snake_oracle::{Case, answer, check_case};

const REPROS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/artifacts/stateful_solver");

libfuzzer_sys::fuzz_target!(|case: Case| {
    if let Err(failure) = check_case(&case, simulate) {
        let folder = failure.save(REPROS).expect("the repro should be saved");
        panic!("{failure}\n\nSaved in {}", folder.display());
    }
});

fn simulate(case: &Case) -> u32 {
    // The fault: the board is made larger when needed, and never smaller again.
    static SIDE: AtomicU8 = AtomicU8::new(0);
    let side = SIDE.fetch_max(case.side(), Ordering::Relaxed).max(case.side());
    let on_that_board = Case::new(side, case.apples().to_vec(), case.turns().to_vec());
    answer(&on_that_board.expect("a larger board holds the apples"))
}
