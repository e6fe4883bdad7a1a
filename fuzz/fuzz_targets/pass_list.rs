#![no_main]

libfuzzer_sys::fuzz_target!(|list: &str| {
    irgraft_fuzz::use_one_thread();
    let Ok(pipeline) = irgraft::passes::Pipeline::parse(list) else { return };
    let mut module = irgraft::parse(include_str!("../../examples/squares.ll")).unwrap();
    // Each pass doubles the calls that the next may instrument, so a long list grows exponentially.
    if pipeline.steps().iter().take(4).all(|step| step.run(&mut module).is_ok()) {
        irgraft_fuzz::check_round_trips(&module, irgraft::verify(&module).is_ok());
    }
});
