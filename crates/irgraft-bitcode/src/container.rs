//! The containers of bitcode: Apple's header, or a section of an object file.

use irgraft_ir::{Architecture, ObjectFormat, OperatingSystem, Triple};

use object::{FileKind, Object, ObjectSection};

use crate::ReadError;

pub(crate) const MAGIC: [u8; 4] = *b"BC\xC0\xDE";
const WRAPPER_MAGIC: u32 = 0x0B17_C0DE;
const WRAPPER_BYTES: usize = 20;

/// The ELF section in which `irgraft cc --embed-bitcode` stores bitcode files, one after another. The name ends with
/// the version of that format.
pub const EMBEDDED_SECTION: &str = ".irgraft.bitcode.v1";

/// Returns whether `bytes` start with the magic number of bitcode, or of Apple's wrapper header.
pub fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC) || bytes.starts_with(&WRAPPER_MAGIC.to_le_bytes())
}

/// Returns the bitcode section of an ELF, Mach-O or COFF object file, or `None` if `bytes` are not such a file.
///
/// # Errors
/// Fails if the object file is malformed or contains no bitcode.
pub fn embedded(bytes: &[u8]) -> Result<Option<&[u8]>, ReadError> {
    use FileKind::*;
    if !matches!(FileKind::parse(bytes), Ok(Elf32 | Elf64 | MachO32 | MachO64 | Coff | CoffBig)) {
        return Ok(None);
    }
    let to_read_error = |error: object::Error| malformed!("the object file is malformed: {error}");
    for section in object::File::parse(bytes).map_err(to_read_error)?.sections() {
        if matches!(section.name(), Ok(EMBEDDED_SECTION | ".llvmbc" | ".llvm.lto" | "__bitcode")) {
            let data = section.data().map_err(to_read_error)?;
            // `-fembed-bitcode=marker` leaves a section with nothing in it.
            if is_bitcode(data) {
                return Ok(Some(data));
            }
        }
    }
    Err(malformed!(
        "this is machine code with no bitcode in it; compile with `-emit-llvm`, `-flto` or `-fembed-bitcode` \
         (for rustc, `--emit=llvm-bc`)"
    ))
}

/// Returns the bitcode without any wrapper header, and its byte offset.
pub(crate) fn unwrap(bytes: &[u8]) -> Result<(&[u8], usize), ReadError> {
    let word = |index: usize| Some(u32::from_le_bytes(*bytes.get(4 * index..)?.first_chunk()?) as usize);
    if word(0) != Some(WRAPPER_MAGIC as usize) {
        return Ok((bytes, 0));
    }
    let inside = || Some((bytes.get(word(2)?..)?.get(..word(3)?)?, word(2)?));
    inside().ok_or_else(|| {
        malformed!("the file is truncated: it is shorter than the size in its wrapper header").at(64, None)
    })
}

/// Returns the header and the padding around `len` bytes of bitcode for `triple`. Only Apple's targets have them.
pub(crate) fn wrapper(triple: Triple<'_>, len: usize) -> [Vec<u8>; 2] {
    if triple.operating_system() != OperatingSystem::Darwin && triple.object_format() != ObjectFormat::MachO {
        return Default::default();
    }
    let cpu = match triple.architecture() {
        Architecture::X86_64 => 0x0100_0007,
        Architecture::X86 => 7,
        Architecture::PowerPc => 18,
        Architecture::PowerPc64 => 0x0100_0012,
        Architecture::Arm => 12,
        _ => u32::MAX,
    };
    let header = [WRAPPER_MAGIC, 0, WRAPPER_BYTES as u32, len as u32, cpu];
    let total = WRAPPER_BYTES + len;
    [header.map(u32::to_le_bytes).concat(), vec![0; total.next_multiple_of(16) - total]]
}
