//! Reads and writes the archives that rustc produces for ELF targets.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSymbol, ReadCache, ReadRef};

const HEADER_SIZE: usize = 60;

/// Returns whether `data` starts with the magic number of LLVM bitcode.
pub fn is_bitcode(data: &[u8]) -> bool {
    data.starts_with(b"BC\xC0\xDE")
}

/// A file in an archive.
pub struct Member {
    pub name: String,
    pub data: Vec<u8>,
}

impl Member {
    pub fn is_bitcode(&self) -> bool {
        is_bitcode(&self.data)
    }

    /// Returns the global symbols that the member defines. Bitcode has none here: only lld reads it, and needs no index.
    fn list_symbols(&self) -> Vec<&[u8]> {
        let Ok(object) = object::File::parse(&*self.data) else { return Vec::new() };
        let definitions = object.symbols().filter(|symbol| symbol.is_global() && !symbol.is_undefined());
        definitions.filter_map(|symbol| symbol.name_bytes().ok()).collect()
    }
}

/// Returns whether the archive `path` contains bitcode under a name that ends with `suffix`. It reads only headers.
pub fn contains_bitcode(path: &Path, suffix: &str) -> Result<bool> {
    let search = || {
        let file = &ReadCache::new(File::open(path)?);
        for member in ArchiveFile::parse(file)?.members() {
            let member = member?;
            if member.name().ends_with(suffix.as_bytes())
                && file.read_bytes_at(member.file_range().0, 4).is_ok_and(is_bitcode)
            {
                return Ok(true);
            }
        }
        anyhow::Ok(false)
    };
    search().with_context(|| format!("cannot read the archive `{}`", path.display()))
}

/// Returns the members of the archive `path`.
pub fn read_members(path: &Path) -> Result<Vec<Member>> {
    let read = || -> Result<Vec<Member>> {
        let bytes = &*std::fs::read(path)?;
        let members = ArchiveFile::parse(bytes)?.members().map(|member| {
            let member = member?;
            Ok(Member { name: str::from_utf8(member.name())?.into(), data: member.data(bytes)?.into() })
        });
        members.collect()
    };
    read().with_context(|| format!("cannot read the archive `{}`", path.display()))
}

/// Returns the number of bytes that a member with `data_size` bytes of data occupies.
fn get_entry_size(data_size: usize) -> usize {
    HEADER_SIZE + data_size.next_multiple_of(2)
}

fn write_entry(out: &mut impl Write, name: &str, data: &[u8]) -> std::io::Result<()> {
    writeln!(out, "{name:<16}{:<12}{:<6}{:<6}{:<8}{:<10}`", 0, 0, 0, 644, data.len())?;
    out.write_all(data)?;
    out.write_all(&b"\n"[..data.len() % 2])
}

/// Returns the symbol index of an archive in which it is followed by `name_table` and `members`.
fn encode_symbol_index(name_table: &str, members: &[Member]) -> Result<Vec<u8>> {
    let symbols = Vec::from_iter(members.iter().map(Member::list_symbols));
    let symbol_count: usize = symbols.iter().map(Vec::len).sum();
    let names = Vec::from_iter(symbols.iter().flatten().flat_map(|name| name.iter().copied().chain([0])));
    let index_size = size_of::<u32>() * (1 + symbol_count) + names.len();

    let mut index = u32::try_from(symbol_count)?.to_be_bytes().to_vec();
    let mut offset = object::archive::MAGIC.len() + get_entry_size(index_size) + get_entry_size(name_table.len());
    for (member, symbols) in members.iter().zip(&symbols) {
        index.extend(u32::try_from(offset).context("it is larger than 4 GiB")?.to_be_bytes().repeat(symbols.len()));
        offset += get_entry_size(member.data.len());
    }
    index.extend(names);
    Ok(index)
}

/// Replaces `path` with a GNU archive of `members`.
pub fn write_members(path: &Path, members: &[Member]) -> Result<()> {
    let (mut name_table, mut name_offsets) = (String::new(), Vec::new());
    for member in members {
        name_offsets.push(name_table.len());
        name_table.extend([&member.name, "/\n"]);
    }
    let result = irgraft::replace_file(path, |file| {
        let mut out = BufWriter::new(&*file);
        out.write_all(&object::archive::MAGIC)?;
        write_entry(&mut out, "/", &encode_symbol_index(&name_table, members)?)?;
        write_entry(&mut out, "//", name_table.as_bytes())?;
        for (member, name_offset) in members.iter().zip(name_offsets) {
            write_entry(&mut out, &format!("/{name_offset}"), &member.data)?;
        }
        anyhow::Ok(out.flush()?)
    });
    result.with_context(|| format!("cannot write the archive `{}`", path.display()))
}
