#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| puzzle_fuzz::parser_and_checker("mouse", data));
