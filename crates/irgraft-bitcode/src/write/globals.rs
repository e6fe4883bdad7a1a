//! Writes the records of the module block: the target, and every global.

use irgraft_ir::{Align, Comdat, Const, FunctionData, Global, GlobalData, GlobalKind, StringId, VariableData};
use rustc_hash::FxHashMap;

use super::Result;
use super::uses::Numbering;
use super::value_enumerator::{ValueEnumerator, variable_attributes};
use crate::codes::module::*;
use crate::stream::BitWriter;

/// The names of globals, comdats and partitions, which follow the module.
#[derive(Default)]
pub(super) struct StringTable {
    pub order: Vec<StringId>,
    offsets: FxHashMap<StringId, usize>,
    pub len: usize,
}

impl StringTable {
    /// Adds `name` unless it is present, and returns its offset and length.
    pub fn add(&mut self, context: &irgraft_ir::Context, name: StringId) -> [u64; 2] {
        let len = context.text(name).len();
        let offset = self.offsets.entry(name).or_insert_with(|| {
            self.order.push(name);
            self.len += len;
            self.len - len
        });
        [*offset as u64, len as u64]
    }
}

#[inline]
pub(super) fn alignment(align: Option<Align>) -> u64 {
    align.map_or(0, |align| u64::from(align.log2()) + 1)
}

/// Packs `bits` into a word, least significant first.
pub(super) fn pack_bits<const N: usize>(bits: [bool; N]) -> u64 {
    bits.iter().rfold(0, |word, &bit| word << 1 | u64::from(bit))
}

pub(super) fn write(enumerator: &ValueEnumerator<'_>, out: &mut BitWriter) -> Result<StringTable> {
    for (code, text) in [(TRIPLE, enumerator.triple()), (DATA_LAYOUT, enumerator.data_layout().text())] {
        if !text.is_empty() {
            out.text_record(code, &[], text);
        }
    }
    for (text, properties) in enumerator.assembly_parts() {
        for (name, value) in properties {
            out.text_record(ASSEMBLY_PROPERTY, &[], &[name, &b"\0"[..], value].concat());
        }
        out.text_record(ASSEMBLY, &[], text);
    }
    if let Some(name) = &enumerator.source_filename {
        out.text_record(SOURCE_FILENAME, &[], name);
    }
    let (names, sections, collectors, comdats, words) = Default::default();
    let mut writer = GlobalWriter { enumerator, out, names, sections, collectors, comdats, words };
    writer.names.offsets.reserve(enumerator.globals.len());
    enumerator.globals.iter().try_for_each(|&global| writer.write_global(global))?;
    Ok(writer.names)
}

struct GlobalWriter<'a> {
    enumerator: &'a ValueEnumerator<'a>,
    out: &'a mut BitWriter,
    names: StringTable,
    sections: Numbering<StringId>,
    collectors: Numbering<StringId>,
    comdats: Numbering<Comdat>,
    words: Vec<u64>,
}

/// Returns the id of `item` plus one, or 0 for `None`, and the item if it is new and needs a record.
fn assign_id<T: Copy + Eq + std::hash::Hash>(known: &mut Numbering<T>, item: Option<T>) -> (u64, Option<T>) {
    let count = known.in_order().len() as u64;
    let id = item.map_or(0, |item| known.add(item) + 1);
    (id, item.filter(|_| id > count))
}

impl GlobalWriter<'_> {
    fn add_name(&mut self, name: Option<StringId>) -> [u64; 2] {
        name.map_or([0; 2], |name| self.names.add(self.enumerator, name))
    }

    fn add_section(&mut self, data: &GlobalData) -> u64 {
        let (id, new) = assign_id(&mut self.sections, data.section.filter(|&name| name != StringId::EMPTY));
        new.inspect(|&name| self.out.text_record(SECTION, &[], self.enumerator.text(name)));
        id
    }

    fn add_comdat(&mut self, data: &GlobalData) -> u64 {
        let (id, new) = assign_id(&mut self.comdats, data.comdat);
        if let Some(comdat) = new {
            let [offset, len] = self.add_name(Some(comdat.name));
            self.out.record(COMDAT, &[offset, len, comdat.kind.code()]);
        }
        id
    }

    /// Returns the id of `constant` plus one, or 0 for `None`.
    fn encode_constant(&self, constant: Option<Const>) -> Result<u64> {
        constant.map_or(Ok(0), |constant| {
            Ok(u64::from(self.enumerator.constant_id(&self.enumerator.constants, constant)?) + 1)
        })
    }

    fn write_global(&mut self, global: Global) -> Result<()> {
        let data = self.enumerator.global(global);
        let (name, partition) = (self.add_name(data.name()), self.add_name(data.partition));
        self.words.clear();
        self.words.extend(name.into_iter().chain([self.enumerator.type_id(data.value_type())]));
        let (code, required) = match &data.kind {
            GlobalKind::Variable(variable) => {
                self.encode_variable(data, variable, partition).map(|()| (VARIABLE, 8))?
            }
            // Without its address space a function would be in that of the data layout.
            GlobalKind::Function(function) => {
                self.encode_function(global, function, partition).map(|()| (FUNCTION, 19))?
            }
            &GlobalKind::Alias(target) => self.encode_alias(data, target, partition).map(|()| (ALIAS, 13))?,
            &GlobalKind::IFunc(target) => self.encode_alias(data, target, partition).map(|()| (IFUNC, 10))?,
        };
        let mut len = self.words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1).max(required);
        // A partition is two words, and LLVM reads both if it has the first.
        len += usize::from(code == VARIABLE && len == 17 || code == FUNCTION && len == 20);
        self.out.record(code, &self.words[..len]);
        Ok(())
    }

    fn encode_variable(&mut self, data: &GlobalData, variable: &VariableData, partition: [u64; 2]) -> Result<()> {
        let words = [
            u64::from(data.address_space()) << 2 | EXPLICIT_TYPE | u64::from(variable.constant),
            self.encode_constant(variable.initializer)?,
            data.linkage.code(),
            alignment(data.align),
            self.add_section(data),
            data.visibility.code(),
            data.thread_local.map_or(0, |mode| mode.code()),
            data.unnamed_addr.map_or(0, |scope| scope.code()),
            variable.externally_initialized.into(),
            data.dll_storage.map_or(0, |storage| storage.code()),
            self.add_comdat(data),
            self.enumerator.attribute_id(variable_attributes(self.enumerator, variable)),
            data.dso_local.into(),
            partition[0],
            partition[1],
            pack_bits([
                variable.no_sanitize_address,
                variable.no_sanitize_hwaddress,
                variable.sanitize_memtag,
                variable.sanitize_address_dyninit,
            ]),
            variable.code_model.map_or(0, |model| model.code()),
        ];
        self.words.extend(words);
        Ok(())
    }

    fn encode_function(&mut self, global: Global, function: &FunctionData, partition: [u64; 2]) -> Result<()> {
        let (data, (collector, new)) = (self.enumerator.global(global), assign_id(&mut self.collectors, function.gc));
        new.inspect(|&name| self.out.text_record(GC, &[], self.enumerator.text(name)));
        let words = [
            function.convention.code(),
            self.enumerator.function(global).is_none().into(),
            data.linkage.code(),
            self.enumerator.attribute_id(function.attributes),
            alignment(data.align),
            self.add_section(data),
            data.visibility.code(),
            collector,
            data.unnamed_addr.map_or(0, |scope| scope.code()),
            self.encode_constant(function.prologue)?,
            data.dll_storage.map_or(0, |storage| storage.code()),
            self.add_comdat(data),
            self.encode_constant(function.prefix)?,
            self.encode_constant(function.personality)?,
            data.dso_local.into(),
            data.address_space().into(),
            partition[0],
            partition[1],
            alignment(function.preferred_align),
        ];
        self.words.extend(words);
        Ok(())
    }

    /// Encodes an alias or an ifunc.
    fn encode_alias(&mut self, data: &GlobalData, target: Const, partition: [u64; 2]) -> Result<()> {
        let target = self.encode_constant(Some(target))? - 1;
        self.words.extend([data.address_space().into(), target, data.linkage.code(), data.visibility.code()]);
        if let GlobalKind::Alias(_) = data.kind {
            self.words.extend([
                data.dll_storage.map_or(0, |storage| storage.code()),
                data.thread_local.map_or(0, |mode| mode.code()),
                data.unnamed_addr.map_or(0, |scope| scope.code()),
            ]);
        }
        self.words.extend([data.dso_local.into(), partition[0], partition[1]]);
        Ok(())
    }
}
