//! Every engine against the naive one. `SNAKE_ORACLE_PLANT` names a faulty engine to add.

#![no_main]

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use snake_oracle::Case;
use snake_oracle::fuzz::{Differential, Target};
use snake_oracle_fuzz::prepare_for_games;

static ENGINES: LazyLock<Differential> = LazyLock::new(|| {
    prepare_for_games("differential");
    let plant = std::env::var("SNAKE_ORACLE_PLANT").ok().filter(|name| !name.is_empty());
    Differential::start(&Target {
        plant: plant.as_deref(),
        seeds: concat!(env!("CARGO_MANIFEST_DIR"), "/seeds/games").as_ref(),
        repros: concat!(env!("CARGO_MANIFEST_DIR"), "/artifacts/differential").as_ref(),
        catch_interrupts,
    })
});

libfuzzer_sys::fuzz_target!(init: { LazyLock::force(&ENGINES); }, |case: Case| ENGINES.check(&case));

fn catch_interrupts() -> Box<dyn Fn() -> bool> {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, flag.clone()).expect("these signals can be caught");
    }
    Box::new(move || flag.load(Ordering::Relaxed))
}
