#![no_main]

use snake_oracle::Case;
use snake_oracle_fuzz::prepare_for_games;

libfuzzer_sys::fuzz_target!(init: prepare_for_games("shrinker"), |case: Case| {
    snake_oracle::fuzz::shrinker(&case)
});
