//! The symbol tables of object files, shared libraries and executables.

use std::collections::HashSet;

use bstr::ByteSlice;
use irgraft_analysis::assembly::list_labels;
use irgraft_transform::link::{InputContents, LinkInput, LinkOutput, NativeSymbol};
use object::{Architecture, BinaryFormat, Object, ObjectKind, ObjectSection, ObjectSymbol, SectionKind, SymbolKind};

/// The names of the file symbols that the C library and the compiler's start-up code add to every program.
const STARTUP_FILES: [&str; 12] = [
    "crt1.o",
    "Scrt1.o",
    "rcrt1.o",
    "crti.o",
    "crtn.o",
    "crtstuff.c",
    "crtbegin.c",
    "crtend.c",
    "abi-note.c",
    "init.c",
    "static-reloc.c",
    "elf-init.c",
];

pub(super) fn is_native(input: &LinkInput<'_>) -> bool {
    matches!(input.contents, InputContents::Native(_))
}

/// Returns the global symbols of `file`, with the names that they have in IR.
pub(super) fn list_symbols(file: &object::File<'_>) -> Vec<NativeSymbol> {
    let has_underscore = file.format() == BinaryFormat::MachO
        || file.format() == BinaryFormat::Coff && file.architecture() == Architecture::I386;
    let symbols = if file.kind() == ObjectKind::Dynamic { file.dynamic_symbols() } else { file.symbols() };
    let convert = |symbol: object::Symbol<'_, '_>| {
        let name = symbol.name_bytes().ok()?;
        let name = name.strip_prefix(b"_").filter(|_| has_underscore).unwrap_or(name);
        Some(NativeSymbol { name: name.into(), is_definition: !symbol.is_undefined(), is_weak: symbol.is_weak() })
    };
    symbols.filter(|symbol| !symbol.is_local()).filter_map(convert).collect()
}

/// Returns the parts of the linked `program` that have no module in `output`.
///
/// These are the source files that the symbol table names, and then the functions that `output` only declares. An
/// assembly file often has no file symbol, and the symbol table does not record the file of a global function.
pub(super) fn list_parts_without_bitcode(program: &object::File<'_>, output: &LinkOutput) -> Vec<String> {
    fn base_name(path: &[u8]) -> &[u8] {
        path.rsplit(|byte| b"/\\".contains(byte)).next().unwrap_or(path)
    }
    let files = program.symbols().filter(|symbol| symbol.kind() == SymbolKind::File);
    let known = output.source_filenames.iter().map(|path| base_name(path)).chain(STARTUP_FILES.map(str::as_bytes));
    let mut seen = HashSet::<_>::from_iter(known.chain([&b""[..]]));
    let files = files.filter_map(|symbol| symbol.name_bytes().ok()).filter(|name| seen.insert(base_name(name)));

    let assembly_labels: HashSet<&[u8]> = list_labels(&output.module.assembly).collect();
    let is_missing = |name: &&[u8]| {
        output.module.find_global(name).is_some_and(|global| output.module.is_declaration(global))
            && !assembly_labels.contains(*name)
    };
    // A label in assembly has no symbol type unless it has a `.type` directive.
    let is_code = |symbol: &object::Symbol<'_, '_>| {
        let section = symbol.section_index().and_then(|index| program.section_by_index(index).ok());
        symbol.is_global() && section.is_some_and(|section| section.kind() == SectionKind::Text)
    };
    let functions = program.symbols().filter(is_code).filter_map(|symbol| symbol.name_bytes().ok()).filter(is_missing);
    files.chain(functions).map(|name| name.to_str_lossy().into_owned()).collect()
}
