//! Processes many input files in parallel.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use rayon::prelude::*;

use crate::report;
use crate::session::Session;

/// Returns `paths` with each directory replaced by the `.ll` and `.bc` files below it, sorted by name.
pub fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        match path.is_dir() {
            true => files.extend(irgraft::find_module_files(path)?),
            false => files.push(path.clone()),
        }
    }
    Ok(files)
}

/// Runs `work` on each of `files` in parallel, with a progress bar on a terminal. A failure does not stop the others.
///
/// Prints the errors in the order of `files`. Returns the successful results and the exit status.
pub fn process<T: Send>(
    session: &Session,
    files: &[PathBuf],
    work: impl Fn(&Path) -> Result<T> + Sync,
) -> (Vec<T>, ExitCode) {
    let bar = session.create_progress_bar(files.len() as u64, files.len() > 1);
    let results: Vec<_> = files.par_iter().map(|file| work(file)).inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();
    let mut status = ExitCode::SUCCESS;
    let passed = results.into_iter().filter_map(|result| result.map_err(|error| status = report::failure(&error)).ok());
    (passed.collect(), status)
}
