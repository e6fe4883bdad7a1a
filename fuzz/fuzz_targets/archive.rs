#![no_main]

// A thin archive would open the files that it names.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"!<arch>\n") {
        irgraft_fuzz::check_container(bytes);
    }
});
