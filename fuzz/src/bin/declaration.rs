#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| puzzle_fuzz::declaration(data));
