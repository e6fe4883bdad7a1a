//! Generates the intrinsic tables of `irgraft-ir` from the libLLVM of each supported version.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

/// The first components of the names of target-specific intrinsics.
const TARGETS: &str =
    "aarch64 amdgcn arm avr bpf dx hexagon loongarch mips nvvm ppc r600 riscv s390 spv ve wasm x86 xcore";

/// The signature of an intrinsic in the LLVM versions from `first` to `last`.
struct Row {
    first: u32,
    last: u32,
    signature: String,
}

/// Rewrites the tables in `repository`. `libraries` has one libLLVM for each version, starting at `oldest_version`.
pub fn generate(repository: &Path, scratch: &Path, oldest_version: u32, libraries: &[PathBuf]) -> io::Result<()> {
    let mut intrinsics = BTreeMap::<String, Vec<Row>>::new();
    for (version, library) in (oldest_version..).zip(libraries) {
        let listing = list_intrinsics(repository, scratch, version, library)?;
        for (name, signature) in listing.lines().filter_map(|line| line.split_once(' ')) {
            let rows = intrinsics.entry(name.to_owned()).or_default();
            match rows.last_mut() {
                Some(row)
                    if row.last + 1 == version && strip_pointees(&row.signature).eq(strip_pointees(signature)) =>
                {
                    row.last = version;
                }
                _ => rows.push(Row { first: version, last: version, signature: signature.to_owned() }),
            }
        }
    }

    let (mut generic, mut targets, mut signatures) = (String::new(), String::new(), BTreeMap::new());
    for (name, rows) in &intrinsics {
        let is_target_specific = TARGETS.split(' ').any(|target| name.split('.').next() == Some(target));
        for Row { first, last, signature } in rows {
            let (table, value) = match is_target_specific {
                true => (&mut targets, intern_signature(&mut signatures, signature)),
                false => (&mut generic, signature.clone()),
            };
            writeln!(table, "{name} {first}-{last} {value}").map_err(io::Error::other)?;
        }
    }
    let signatures: String = signatures.iter().map(|(key, signature)| format!("{key} {signature}\n")).collect();
    let directory = repository.join("crates/irgraft-ir/src/definitions/intrinsics/generated");
    fs::create_dir_all(&directory)?;
    fs::write(directory.join("generic.txt"), generic)?;
    fs::write(directory.join("targets.txt"), targets)?;
    fs::write(directory.join("target_signatures.txt"), signatures)
}

/// Returns the types of `signature` without pointee types, which versions with only opaque pointers do not report.
fn strip_pointees(signature: &str) -> impl Iterator<Item = (&str, bool)> {
    signature.split(' ').map(|ty| (ty.split([':', '!']).next().unwrap_or(ty), ty.ends_with('!')))
}

/// Returns the key of `signature`, adding it to `signatures` if needed. Keys are hashes, so regeneration keeps them.
fn intern_signature<'a>(signatures: &mut BTreeMap<String, &'a str>, signature: &'a str) -> String {
    let hash = signature.bytes().fold(0_u16, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    let mut keys = (0..=u16::MAX).map(|probe| format!("{:04x}", hash.wrapping_add(probe)));
    keys.find(|key| *signatures.entry(key.clone()).or_insert(signature) == signature)
        .expect("there are fewer than 65,536 signatures")
}

fn list_intrinsics(repository: &Path, scratch: &Path, version: u32, library: &Path) -> io::Result<String> {
    let (program, library) = (scratch.join("list-intrinsics"), library.canonicalize()?);
    let mut compiler = Command::new("c++");
    compiler.arg(format!("-DVERSION={version}")).arg(repository.join("xtask/peer/list-intrinsics.cpp"));
    capture_output(compiler.arg(&library).arg("-Wl,--allow-shlib-undefined").arg("-o").arg(&program))?;
    capture_output(Command::new(program).env("LD_LIBRARY_PATH", library.with_file_name("")))
}

fn capture_output(command: &mut Command) -> io::Result<String> {
    let output = command.stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(io::Error::other(format!("{command:?} failed: {}", output.status)));
    }
    String::from_utf8(output.stdout).map_err(io::Error::other)
}
