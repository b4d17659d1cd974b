#![no_main]

#[allow(dead_code, reason = "each program calls one target")]
mod targets;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::scene(bytes));
