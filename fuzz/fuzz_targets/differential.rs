//! Every engine against the naive one. `SNAKE_ORACLE_PLANT` names a faulty engine to add.

#![no_main]

use std::cell::RefCell;

use snake_oracle::Case;
use snake_oracle::fuzz::Differential;
use snake_oracle_fuzz::prepare_for_games;

const REPROS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/artifacts/differential");

thread_local! {
    static ENGINES: RefCell<Differential> = {
        let plant = std::env::var("SNAKE_ORACLE_PLANT").ok().filter(|name| !name.is_empty());
        RefCell::new(Differential::new(plant.as_deref()).unwrap())
    };
}

libfuzzer_sys::fuzz_target!(init: prepare_for_games("differential"), |case: Case| {
    if let Err(report) = ENGINES.with_borrow_mut(|engines| engines.check(&case, REPROS.as_ref())) {
        panic!("{report}");
    }
});
