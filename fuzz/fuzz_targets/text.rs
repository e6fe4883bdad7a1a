#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| irgraft_fuzz::check_input(text));
