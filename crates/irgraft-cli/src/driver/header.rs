//! Provides the file that `#include <irgraft.h>` finds.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use irgraft::passes::MARKER_HEADER;

/// Writes the header below `cache_directory` unless it is there, and returns the directory that contains it.
fn install_header(cache_directory: &Path) -> Result<PathBuf> {
    let mut hasher = DefaultHasher::new();
    MARKER_HEADER.hash(&mut hasher);
    let directory = cache_directory.join(format!("include-{:016x}", hasher.finish()));
    let path = directory.join("irgraft.h");
    if !path.exists() {
        std::fs::create_dir_all(&directory)?;
        irgraft::replace_file(&path, |file| anyhow::Ok(file.write_all(MARKER_HEADER.as_bytes())?))?;
    }
    Ok(directory)
}

/// Returns a cache directory beside `scratch_directory` that only the current user can write.
#[cfg(unix)]
fn create_fallback_cache(scratch_directory: &Path) -> Result<PathBuf> {
    use std::os::unix::fs::{DirBuilderExt, MetadataExt};

    let user_id = scratch_directory.metadata()?.uid();
    let directory = scratch_directory.with_file_name(format!("irgraft-cache-{user_id}"));
    std::fs::DirBuilder::new().recursive(true).mode(0o700).create(&directory)?;
    let metadata = directory.symlink_metadata()?;
    let is_private = metadata.is_dir() && metadata.uid() == user_id && metadata.mode() & 0o022 == 0;
    anyhow::ensure!(is_private, "`{}` is writable by another user", directory.display());
    Ok(directory)
}

#[cfg(not(unix))]
fn create_fallback_cache(scratch_directory: &Path) -> Result<PathBuf> {
    Ok(scratch_directory.with_file_name("irgraft-cache"))
}

/// Returns a directory that contains `irgraft.h` and outlives this process, since dependency files name it.
///
/// It is in the user's cache directory or, if that is not writable, beside `scratch_directory`.
pub fn get_include_directory(scratch_directory: &Path) -> Result<PathBuf> {
    let xdg_cache = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let user_cache = xdg_cache.or_else(|| Some(std::env::home_dir()?.join(".cache")));
    if let Some(Ok(directory)) = user_cache.map(|cache| install_header(&cache.join("irgraft"))) {
        return Ok(directory);
    }
    create_fallback_cache(scratch_directory)
        .and_then(|cache| install_header(&cache))
        .context("cannot write `irgraft.h` to a cache directory; set XDG_CACHE_HOME to a writable directory")
}
