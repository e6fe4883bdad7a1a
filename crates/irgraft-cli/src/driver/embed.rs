//! Stores a module's bitcode in the ELF object that is compiled from it, and finds it there.
//!
//! The section is [`EMBEDDED_SECTION`], which is not loaded at run time and which linkers concatenate. LLVM's `.llvmbc`
//! is not used, because GNU `ar` and `nm` pass objects that have it to any installed LLVM plugin, and list no symbols
//! if that plugin is older than the bitcode.

use anyhow::Result;
use bstr::ByteSlice;
use irgraft::ir::Module;
use irgraft::{EMBEDDED_SECTION, Input};
use object::{Object, ObjectSection};

use super::job::Job;
use super::scratch::ScratchDirectory;
use super::split;

/// Returns `bytes` as a string literal of assembly.
fn quote_for_assembly(bytes: &[u8]) -> Vec<u8> {
    let mut literal = vec![b'"'];
    for &byte in bytes {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => literal.push(byte),
            _ => literal.extend([b'\\', b'0' + (byte >> 6), b'0' + (byte >> 3 & 7), b'0' + (byte & 7)]),
        }
    }
    literal.push(b'"');
    literal
}

/// Appends module-level assembly to `module` that stores `bitcode` in the output of `job`.
pub fn embed_bitcode(module: &mut Module, bitcode: &[u8], job: &Job, scratch: &ScratchDirectory) -> Result<()> {
    // Assembly and LTO objects are assembled after the temporary file is removed.
    let (directive, operand) = if job.has_option(&["-emit-obj"]) && !split::prepares_for_lto(job) {
        (".incbin", quote_for_assembly(scratch.write_file("embedded.bc", bitcode)?.as_os_str().as_encoded_bytes()))
    } else {
        (".ascii", quote_for_assembly(bitcode))
    };
    // Without `SHF_GNU_RETAIN`, GNU ld's `--gc-sections` drops the bitcode of an object that only dead code references.
    // An external assembler may be too old for that flag.
    let flags = if job.has_option(&["-no-integrated-as"]) { "" } else { "R" };
    let header = format!(".pushsection {EMBEDDED_SECTION},\"{flags}\"\n{directive} ");
    module.append_assembly(&[header.as_bytes(), &operand, b"\n.popsection\n"].concat(), &[]);
    Ok(())
}

/// Returns the bitcode that is embedded in the object, executable or shared library `file`.
pub fn find_embedded_bitcode<'a>(file: &object::File<'a>) -> Option<&'a [u8]> {
    file.section_by_name(EMBEDDED_SECTION)?.data().ok().filter(|data| !data.is_empty())
}

/// Returns whether `bytes` are an LTO object that embeds bitcode in the code that the linker generates from it.
pub fn is_embedding_lto_object(bytes: &[u8]) -> bool {
    let parse_all = || Input::from_bytes("", bytes).parse_all().unwrap_or_default();
    bytes.starts_with(b"BC\xC0\xDE")
        && parse_all().iter().any(|parsed| parsed.module.assembly.contains_str(EMBEDDED_SECTION))
}
