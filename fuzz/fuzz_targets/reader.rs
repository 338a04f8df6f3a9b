#![no_main]

use snake_oracle_fuzz::copy_seeds;

libfuzzer_sys::fuzz_target!(init: copy_seeds("reader", "reader"), |bytes: &[u8]| {
    snake_oracle::fuzz::reader(bytes)
});
