#![no_main]

use snake_oracle_fuzz::copy_seeds;

libfuzzer_sys::fuzz_target!(init: copy_seeds("handed_in", "handed_in"), |bytes: &[u8]| {
    snake_oracle::fuzz::handed_in(bytes)
});
