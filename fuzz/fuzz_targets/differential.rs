#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use snake_oracle::Case;

const REPROS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/artifacts/differential");
static PLANT: LazyLock<Option<String>> =
    LazyLock::new(|| std::env::var("SNAKE_ORACLE_PLANT").ok().filter(|name| !name.is_empty()));

libfuzzer_sys::fuzz_target!(|case: Case| {
    if let Err(divergence) =
        snake_oracle::fuzz::differential(&case, PLANT.as_deref(), Path::new(REPROS))
    {
        panic!("{divergence}");
    }
});
