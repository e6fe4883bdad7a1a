//! Replaces a file atomically, and preserves its owner and permissions.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Error;

/// Has `fill` write the file at `path`, which afterwards contains either all of that output or its previous contents.
///
/// The file keeps its owner, permissions and extended attributes, and a symbolic link is followed. A device or a pipe
/// is written directly. A descriptor such as `/dev/fd/4`, and a file that cannot be renamed over without changing its
/// owner, are overwritten in place once `fill` has succeeded.
///
/// # Errors
/// Returns the error of `fill`, or an error if the file cannot be created or replaced.
pub fn replace_file<E: From<Error>>(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut File) -> Result<(), E>,
) -> Result<(), E> {
    let path = path.as_ref();
    let to_error = |cause| Error::Io { action: "write", file: path.display().to_string(), cause };
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fill(&mut File::options().write(true).open(path).map_err(to_error)?);
    }
    let mut replacement = Replacement::new(path, existing.as_ref()).map_err(to_error)?;
    fill(&mut replacement.file)?;
    Ok(replacement.commit().map_err(to_error)?)
}

/// A temporary file with the next contents of `target`.
struct Replacement {
    file: File,
    target: PathBuf,
    method: CommitMethod,
}

enum CommitMethod {
    /// Rename the file over the target. It has no name yet if the system supports that, so a kill leaves nothing.
    Rename(Option<TempPath>),
    /// Copy the file's contents into the target.
    Copy,
}

impl Replacement {
    fn new(path: &Path, existing: Option<&Metadata>) -> io::Result<Self> {
        let target = resolve_links(path)?;
        let is_writable = || File::options().write(true).open(&target).is_ok();
        if !is_descriptor(&target) {
            match (create_temporary_file(target.parent().unwrap_or(path)), existing) {
                (Ok((file, name)), _) => {
                    let keeps_owner = existing.map_or(Ok(true), |metadata| copy_metadata(&target, metadata, &file))?;
                    let method =
                        if keeps_owner || !is_writable() { CommitMethod::Rename(name) } else { CommitMethod::Copy };
                    return Ok(Self { file, target, method });
                }
                (Err(error), Some(_)) if error.kind() == io::ErrorKind::PermissionDenied && is_writable() => {}
                (Err(error), _) => return Err(error),
            }
        }
        Ok(Self { file: tempfile::tempfile()?, target, method: CommitMethod::Copy })
    }

    fn commit(mut self) -> io::Result<()> {
        if let CommitMethod::Rename(name) = self.method {
            let name = name.map_or_else(|| link_unnamed_file(&self.file, &self.target), Ok)?;
            match name.persist(&self.target).map_err(|failure| failure.error) {
                // The target is a mount point, as is a single file that is mounted into a container.
                Err(error) if error.kind() == io::ErrorKind::ResourceBusy => {}
                result => return result,
            }
        }
        let appends = is_appending_descriptor(&self.target);
        let mut target = File::options().write(true).append(appends).truncate(!appends).open(&self.target)?;
        self.file.rewind()?;
        io::copy(&mut self.file, &mut target).map(drop)
    }
}

/// Follows the symbolic links at `path` to a file, which need not exist, or to a descriptor.
fn resolve_links(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINK_COUNT: usize = 40;
    let mut target = std::path::absolute(path)?;
    for _ in 0..MAX_LINK_COUNT {
        match (fs::read_link(&target), target.parent()) {
            (Ok(next), Some(directory)) if !is_descriptor(&target) => target = directory.join(next),
            _ => return Ok(target),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Returns whether `path` is an entry of `/dev/fd` or `/proc/PID/fd`, whose file may have another name or none.
fn is_descriptor(path: &Path) -> bool {
    let directory = path.parent().and_then(|directory| directory.canonicalize().ok()).unwrap_or_default();
    directory == Path::new("/dev/fd") || (directory.starts_with("/proc") && directory.ends_with("fd"))
}

/// Creates a temporary file beside the target with `create`, which must fail if the name is taken.
fn create_named<T>(directory: &Path, create: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    Ok(tempfile::Builder::new().prefix(".irgraft").make_in(directory, create)?.into_parts())
}

fn create_temporary_file(directory: &Path) -> io::Result<(File, Option<TempPath>)> {
    #[cfg(target_os = "linux")]
    if let Some(file) = linux::create_unnamed_file(directory) {
        return Ok((file, None));
    }
    create_named(directory, |name| File::create_new(name)).map(|(file, name)| (file, Some(name)))
}

/// Gives `file` the owner, permissions and extended attributes of `source`. Returns whether it has that owner.
fn copy_metadata(source: &Path, metadata: &Metadata, file: &File) -> io::Result<bool> {
    // A change of owner clears the setuid bit, so it comes first.
    #[cfg(unix)]
    let keeps_owner = {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(file, Some(metadata.uid()), Some(metadata.gid())).is_ok()
    };
    #[cfg(not(unix))]
    let keeps_owner = true;
    copy_extended_attributes(source, file);
    file.set_permissions(metadata.permissions()).map(|()| keeps_owner)
}

#[cfg(target_os = "linux")]
use linux::{copy_extended_attributes, is_appending_descriptor, link_unnamed_file};

#[cfg(target_os = "linux")]
mod linux {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, XattrFlags};

    use super::*;

    fn get_descriptor_path(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }

    /// Creates a file that [`link_unnamed_file`] can name, unless the file system or a missing `/proc` prevents it.
    pub fn create_unnamed_file(directory: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(directory, flags, Mode::from_raw_mode(0o666)).ok()?);
        get_descriptor_path(&file).exists().then_some(file)
    }

    /// Gives `file` a temporary name beside `target`, since a link cannot replace an existing file.
    pub fn link_unnamed_file(file: &File, target: &Path) -> io::Result<TempPath> {
        let link =
            |name: &Path| Ok(rustix::fs::linkat(CWD, get_descriptor_path(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?);
        Ok(create_named(target.parent().unwrap_or(target), link)?.1)
    }

    /// Returns whether `path` is a descriptor that was opened for appending. Opening it again does not inherit that.
    pub fn is_appending_descriptor(path: &Path) -> bool {
        let read_flags = || {
            let info = fs::read_to_string(path.parent()?.join("../fdinfo").join(path.file_name()?)).ok()?;
            u32::from_str_radix(info.lines().find_map(|line| line.strip_prefix("flags:"))?.trim(), 8).ok()
        };
        is_descriptor(path) && read_flags().is_some_and(|flags| flags & OFlags::APPEND.bits() != 0)
    }

    /// Copies the attributes that this process may set, which include access control lists.
    pub fn copy_extended_attributes(source: &Path, file: &File) {
        const MAX_ATTRIBUTE_BYTES: usize = 1 << 16;
        let (mut names, mut value) = (vec![0; MAX_ATTRIBUTE_BYTES], vec![0; MAX_ATTRIBUTE_BYTES]);
        let names_len = rustix::fs::listxattr(source, &mut names[..]).unwrap_or(0);
        for name in names[..names_len].split(|&byte| byte == 0).filter(|name| !name.is_empty()) {
            if let Ok(len) = rustix::fs::getxattr(source, name, &mut value[..]) {
                let _needs_privileges = rustix::fs::fsetxattr(file, name, &value[..len], XattrFlags::empty());
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn link_unnamed_file(_: &File, _: &Path) -> io::Result<TempPath> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Opening a descriptor's path duplicates it on other systems, which keeps its mode.
#[cfg(not(target_os = "linux"))]
fn is_appending_descriptor(_: &Path) -> bool {
    false
}

#[cfg(not(target_os = "linux"))]
fn copy_extended_attributes(_: &Path, _: &File) {}
