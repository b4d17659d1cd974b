#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| escena::fuzzing::saved_game(bytes));
