//! Views that are one section for each function.

use std::fmt::Display;
use std::io::Write;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

/// Prints `describe(item)` for each of `items`: as text, or as the JSON `{"functions": [...]}`.
///
/// Sections are rendered in parallel batches, which bounds memory and stops the work when the pipe closes.
pub fn print_sections<I: Sync, T: Display + Serialize>(
    json: bool,
    items: &[I],
    describe: impl Fn(&I) -> T + Sync,
) -> Result<()> {
    const BATCH_SIZE: usize = 256;
    let [opening, separator, closing] = if json { ["{\"functions\":[", ",", "]}\n"] } else { ["", "\n", ""] };
    let render = |item| if json { serde_json::to_string(&describe(item)) } else { Ok(describe(item).to_string()) };
    super::print(|out: &mut dyn Write| {
        out.write_all(opening.as_bytes())?;
        let mut prefix = "";
        for batch in items.chunks(BATCH_SIZE) {
            for section in batch.par_iter().map(render).collect::<Vec<_>>() {
                write!(out, "{}{}", std::mem::replace(&mut prefix, separator), section?)?;
            }
        }
        Ok(out.write_all(closing.as_bytes())?)
    })
}
