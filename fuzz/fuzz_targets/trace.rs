#![no_main]

use irgraft_profile::{Profile, Trace};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut profile = Profile::new(|symbol| String::from_utf8_lossy(&irgraft::passes::demangle(symbol)).into(), true);
    let _ = match Trace::open(std::io::Cursor::new(bytes)) {
        Ok(mut trace) => profile.add_trace(&mut trace, None, |_| ()),
        Err(_) => profile.add_counts(bytes).map(drop),
    };
    profile.tree().inspect(|tree| _ = tree.children_time(tree.root()));
});
