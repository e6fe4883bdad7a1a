//! Reading and replacing files.

use std::fs::{self, File};
use std::io::Write;

use irgraft::ir::LlvmVersion;
use irgraft::{Error, Format, Input};

fn write_bytes(path: impl AsRef<std::path::Path>, bytes: &[u8]) {
    irgraft::replace_file(path, |file| {
        file.write_all(bytes).unwrap();
        Ok::<(), Error>(())
    })
    .unwrap();
}

#[test]
fn bitcode_for_later_version_than_specified_is_rejected() {
    let module =
        Input::from_bytes("a.ll", "@a = global i8 0").for_version(LlvmVersion::new(19)).parse().unwrap().module;
    let bitcode = Format::Bitcode.to_bytes(&module).unwrap();
    let parse_for = |major| Input::from_bytes("a.bc", &bitcode[..]).for_version(LlvmVersion::new(major)).parse();
    assert!(parse_for(16).err().unwrap().to_string().contains("is for LLVM 19, not the specified LLVM 16"));
    assert_eq!([19, 22].map(|major| parse_for(major).unwrap().warnings.len()), [0, 1]);
}

#[cfg(unix)]
#[test]
fn input_truncated_after_opening_is_an_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "; comment\n".repeat(100_000)).unwrap();
    let input = Input::open(&file).unwrap();
    file.as_file().set_len(0).unwrap();
    assert!(input.parse().err().unwrap().to_string().contains("truncated or modified while it was being read"));
}

#[test]
fn failed_replacement_keeps_the_old_contents() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("a.ll");
    write_bytes(&path, b"old");
    let result = irgraft::replace_file(&path, |file| {
        file.write_all(b"new").unwrap();
        // A kill at this point must leave nothing behind.
        #[cfg(target_os = "linux")]
        assert_eq!(directory.path().read_dir().unwrap().count(), 1);
        irgraft::parse("invalid").map(drop)
    });
    assert!(result.is_err());
    assert_eq!((fs::read(&path).unwrap(), directory.path().read_dir().unwrap().count()), (b"old".into(), 1));
}

#[cfg(unix)]
#[test]
fn replacement_keeps_owner_and_permissions() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    let file = tempfile::NamedTempFile::new().unwrap();
    // Only root can give a file away.
    if file.as_file().metadata().unwrap().uid() == 0 {
        chown(&file, Some(1234), Some(5678)).unwrap();
    }
    fs::set_permissions(&file, PermissionsExt::from_mode(0o4751)).unwrap();
    let get_identity =
        || fs::metadata(&file).map(|metadata| (metadata.uid(), metadata.gid(), metadata.mode() & 0o777)).unwrap();
    let expected = get_identity();
    write_bytes(&file, b"new");
    assert_eq!((get_identity(), fs::read(&file).unwrap()), (expected, b"new".into()));
}

#[cfg(target_os = "linux")]
#[test]
fn descriptor_receives_the_output() {
    use std::os::fd::AsRawFd;

    for (appends, expected) in [(false, "new"), (true, "old contents new")] {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("unlinked");
        fs::write(&path, "old contents ").unwrap();
        let file = File::options().read(true).write(true).append(appends).open(&path).unwrap();
        fs::remove_file(&path).unwrap();
        write_bytes(format!("/dev/fd/{}", file.as_raw_fd()), b"new");
        assert_eq!(std::io::read_to_string(file).unwrap(), expected);
        assert_eq!(directory.path().read_dir().unwrap().count(), 0);
    }
}
