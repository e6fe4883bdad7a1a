//! Shell scripts through which build tools start irgraft.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::time::UNIX_EPOCH;

use anyhow::Result;

/// Returns the size and modification time of `program`, which tell a build cache that it has changed.
pub fn get_fingerprint(program: &Path) -> Result<String> {
    let metadata = std::fs::metadata(program)?;
    let modified = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    Ok(format!("{} bytes, modified at {}.{:09}", metadata.len(), modified.as_secs(), modified.subsec_nanos()))
}

/// Writes an executable script to `path`. After the line `preamble`, it runs `command` with `--` and its own arguments.
pub fn write_script(path: &Path, preamble: impl AsRef<[u8]>, command: &[OsString]) -> Result<()> {
    let line = shlex::bytes::try_join(command.iter().map(|word| word.as_encoded_bytes()))?;
    // dash removes variables whose names are not identifiers, such as `CARGO_BIN_EXE_my-app`. With `-p`, bash reads no
    // startup file.
    let shebang = if Path::new("/bin/bash").exists() { "#!/bin/bash -p\n" } else { "#!/bin/sh\n" };
    let script = [shebang.as_bytes(), preamble.as_ref(), b"\nexec ", &line, b" -- \"$@\"\n"].concat();
    // A new modification time would invalidate build caches.
    if std::fs::read(path).is_ok_and(|old| old == script) {
        return Ok(());
    }
    irgraft::replace_file(path, |file| {
        #[cfg(unix)]
        file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        Ok(file.write_all(&script)?)
    })
}
