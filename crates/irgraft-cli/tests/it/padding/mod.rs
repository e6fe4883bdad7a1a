//! Struct layouts, `inspect layout`, `inspect padding` and `strip-padding`.

mod cases;
mod differential;
mod layouts;
mod programs;
mod views;

use irgraft::passes::{Pipeline, Report};
use irgraft::prelude::*;

/// Runs `passes` on `text`, and returns the verified result as text.
#[track_caller]
fn rewrite(text: &str, passes: &str) -> (String, Report) {
    let mut module = irgraft::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    irgraft::verify(&module).unwrap_or_else(|diagnostics| panic!("{diagnostics}\n{text}"));
    let report = Pipeline::parse(passes).unwrap().run(&mut module).unwrap().remove(0);
    let text = String::from_utf8(Format::Text.to_bytes(&module).unwrap()).unwrap();
    irgraft::verify(&module).unwrap_or_else(|diagnostics| panic!("{diagnostics}\n{text}"));
    (text, report)
}
