//! Expanding directories and response files to the paths that they contain.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use irgraft_ir::Diagnostic;

use super::files::Source;
use crate::Error;

fn invalid_file(path: &Path, message: &str) -> Error {
    Diagnostic::new(Some(&path.display().to_string()), message).into()
}

fn read_error(path: &Path, cause: std::io::Error) -> Error {
    Error::Io { action: "read", file: path.display().to_string(), cause }
}

/// Returns the `.ll` and `.bc` files below `directory`, sorted by name.
///
/// # Errors
/// Fails if `directory` cannot be read, or contains no such file.
pub fn find_module_files(directory: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
    let (directory, mut files) = (directory.as_ref(), Vec::new());
    for entry in walkdir::WalkDir::new(directory).sort_by_file_name() {
        let entry = entry.map_err(|error| read_error(directory, error.into()))?;
        if !entry.file_type().is_dir()
            && entry.path().extension().is_some_and(|extension| extension == "ll" || extension == "bc")
        {
            files.push(entry.into_path());
        }
    }
    if files.is_empty() {
        return Err(Diagnostic::new(None, format!("there is no .ll or .bc file in `{}`", directory.display())).into());
    }
    Ok(files)
}

/// Replaces each directory among `sources` by its module files, other than `excluded`.
pub(super) fn expand_directories<'a>(
    sources: Vec<Source<'a>>,
    excluded: Option<&Path>,
) -> Result<Vec<Source<'a>>, Error> {
    let excluded = excluded.and_then(|path| path.canonicalize().ok());
    let is_excluded = |path: &Path| {
        excluded.as_ref().is_some_and(|excluded| {
            excluded.file_name() == path.file_name() && path.canonicalize().is_ok_and(|path| path == *excluded)
        })
    };
    let mut expanded = Vec::new();
    for source in sources {
        match source {
            Source::Path(path) if path.is_dir() => {
                expanded
                    .extend(find_module_files(path)?.into_iter().filter(|path| !is_excluded(path)).map(Source::Path));
            }
            _ => expanded.push(source),
        }
    }
    Ok(expanded)
}

/// Returns the paths in the response file at `path`, and in the response files that it includes.
///
/// # Errors
/// Fails if a response file cannot be read, has an unterminated quote, or includes itself.
pub fn read_response_file(path: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
    let mut paths = Vec::new();
    append_response_file(path.as_ref(), &mut Vec::new(), &mut paths).map(|()| paths)
}

fn append_response_file(path: &Path, including: &mut Vec<PathBuf>, paths: &mut Vec<PathBuf>) -> Result<(), Error> {
    if including.iter().any(|outer| outer == path) {
        return Err(invalid_file(path, "the response file includes itself"));
    }
    let text = std::fs::read(path).map_err(|cause| read_error(path, cause))?;
    let text = text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&text).replace("\r\n", "\n");
    including.push(path.to_owned());
    for word in
        shlex::bytes::split(&text).ok_or_else(|| invalid_file(path, "the response file has an unterminated quote"))?
    {
        match word.strip_prefix(b"@") {
            Some(nested) => append_response_file(&nested.to_path_lossy(), including, paths)?,
            None => paths.push(word.to_path_lossy().into_owned()),
        }
    }
    including.pop();
    Ok(())
}
