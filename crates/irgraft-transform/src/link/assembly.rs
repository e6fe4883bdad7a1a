//! The symbols that module-level and inline assembly refer to by name.

use bstr::ByteSlice;
use irgraft_analysis::assembly::{is_symbol_byte, list_labels, split_statements, words};
use irgraft_ir::{ConstKind, Function, Global, InlineAsm, Inst, Module, StringId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::references::References;

/// Maps the names that local globals have in their input to those that they have in the output.
pub(super) type Renames = FxHashMap<StringId, StringId>;

/// Iterates over the names that the assembly `text` both defines as labels and exports.
pub(super) fn list_exported_labels(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let labels = FxHashSet::from_iter(list_labels(text));
    split_statements(text).filter_map(move |statement| {
        let mut words = words(statement);
        let is_binding = matches!(words.next()?, b".globl" | b".global" | b".weak");
        words.next().filter(|name| is_binding && labels.contains(name))
    })
}

/// Iterates over the calls of inline assembly in `function`.
pub(super) fn list_inline_assembly(function: Function<'_>) -> impl Iterator<Item = (Inst, InlineAsm)> {
    function.all_insts().filter_map(move |inst| Some((inst, function.called_assembly(&function.as_call(inst)?)?)))
}

/// Returns the assembly `text` with the local symbols in `renames` replaced. Mnemonics and directives are skipped.
pub(super) fn rename_symbols(module: &Module, text: &[u8], renames: &Renames) -> Vec<u8> {
    let (mut renamed, mut is_statement_start, mut is_quoted) = (Vec::with_capacity(text.len()), true, false);
    let mut tokens = text.chunk_by(|&left, &right| is_symbol_byte(&left) && is_symbol_byte(&right)).peekable();
    while let Some(token) = tokens.next() {
        let is_label = tokens.peek().is_some_and(|next| *next == b":");
        let is_operand = !is_quoted && !renamed.ends_with_str("%") && (is_label || !is_statement_start);
        let new_name = is_operand.then(|| renames.get(&module.find_string(token)?)).flatten();
        is_quoted ^= token == b"\"" && !renamed.ends_with_str("\\");
        renamed.extend_from_slice(new_name.map_or(token, |&name| module.text(name)));
        is_statement_start =
            matches!(token, b"\n" | b";" | b":") || is_statement_start && (is_label || token.trim_ascii().is_empty());
    }
    renamed
}

/// Applies `renames` to the inline assembly of `functions`, which `output` has imported from `source`.
///
/// Only globals that are marked as used are renamed, since assembly cannot rely on any other local symbol.
pub(super) fn rename_in_inline_assembly(
    output: &mut Module,
    source: &Module,
    functions: impl Iterator<Item = Global>,
    renames: &Renames,
) {
    let lists = ["llvm.used", "llvm.compiler.used"].into_iter().filter_map(|name| source.find_global(name));
    let used = lists.flat_map(|list| References::collect(source, list.into()).globals);
    let names = used.filter_map(|global| output.find_string(source.global_name(global)));
    let renames = Renames::from_iter(names.filter_map(|name| Some((name, *renames.get(&name)?))));
    for function in functions.filter(|_| !renames.is_empty()) {
        for (call, assembly) in Vec::from_iter(output.function(function).into_iter().flat_map(list_inline_assembly)) {
            let text = output.intern_string(rename_symbols(output, output.text(assembly.text), &renames));
            let mut editor = output.edit(function).expect("the function has a body");
            let callee_index = editor.operands(call).len() - 1;
            let ty = editor.type_of(editor.operands(call).at(callee_index));
            let callee = editor.constant(ty, ConstKind::InlineAsm(InlineAsm { text, ..assembly }));
            irgraft_ir::raw::set_operand(&mut editor, call, callee_index, callee.into());
        }
    }
}
