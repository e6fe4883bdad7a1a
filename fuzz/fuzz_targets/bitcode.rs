#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if irgraft::Input::from_bytes("input", bytes).format() == irgraft::Format::Bitcode {
        irgraft_fuzz::check_input(bytes);
    }
});
