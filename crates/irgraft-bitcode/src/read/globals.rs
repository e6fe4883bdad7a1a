//! Reads the records of variables, functions, aliases and ifuncs, and of their sections, collectors and comdats.

use irgraft_ir::{
    AttrIndex, CallingConvention, CodeModel, Comdat, ComdatKind, Const, Context, DllStorage, FunctionData, Global,
    GlobalData, GlobalKind, Linkage, Module, StringId, ThreadLocalMode, UnnamedAddr, VariableData, Visibility, limits,
    raw,
};

use super::module_state::{
    Constant, Extent, Ids, address_space, alignment, decode_code, decode_optional_code, get_optional_entry,
};
use crate::codes::module::*;
use crate::error::Result;
use crate::stream::{Fields, Record};

pub(super) struct GlobalReader<'a> {
    /// The string table, or `None` if the file is truncated before it.
    names: Option<&'a [u8]>,
    /// The remaining total length of names. Names may overlap, so a small file could otherwise exhaust memory.
    name_budget: usize,
    sections: Vec<StringId>,
    collectors: Vec<StringId>,
    comdats: Vec<Comdat>,
    /// The offset and length of each comdat's name in the string table.
    comdat_name_ranges: Vec<Option<[u64; 2]>>,
    /// The globals with unresolved constant operands: the bit offset of the record, and each operand's id plus one.
    pending: Vec<(Global, usize, [u64; 3])>,
    /// The function definitions, in the order of their bodies.
    pub definitions: Vec<Global>,
}

impl<'a> GlobalReader<'a> {
    pub fn new(names: Option<&'a [u8]>, module_bytes: usize) -> Self {
        let (sections, collectors, comdats, comdat_name_ranges, pending, definitions) = Default::default();
        let name_budget = 64 * (names.unwrap_or_default().len() + module_bytes);
        Self { names, name_budget, sections, collectors, comdats, comdat_name_ranges, pending, definitions }
    }

    /// Reads `record`, which starts at `bit`. Returns `false` if it is not a record of this module's kinds.
    pub fn read_record(
        &mut self,
        module: &mut Module,
        ids: &mut Ids,
        record: &mut Record<'_>,
        bit: usize,
    ) -> Result<bool> {
        let mut fields = record.fields();
        match record.code {
            SECTION => self.sections.push(module.intern_string(record.text(0))),
            GC => self.collectors.push(module.intern_string(record.text(0))),
            COMDAT => {
                self.comdat_name_ranges.push(fields.0.first_chunk().copied());
                let name = self.read_name(module, &mut fields)?;
                self.comdats
                    .push(Comdat { name, kind: decode_code(fields.next()?, ComdatKind::from_code, "comdat kind")? });
            }
            VARIABLE | FUNCTION | ALIAS | IFUNC => {
                ensure!(
                    ids.values.len() < limits::MAX_ITEM_COUNT as usize,
                    "there are more than {} globals",
                    limits::MAX_ITEM_COUNT
                );
                let name = match self.find_comdat_name(record.code, fields) {
                    Some(name) => fields.take(2).map(|_| name)?,
                    None => self.read_name(module, &mut fields)?,
                };
                let has_body = record.code == FUNCTION && fields.0.get(2) == Some(&0);
                let (mut data, operands) = match record.code {
                    VARIABLE => self.read_variable(module, ids, name, &mut fields)?,
                    FUNCTION => self.read_function(module, ids, name, &mut fields)?,
                    code => self.read_alias(module, ids, name, &mut fields, code == ALIAS)?,
                };
                fields.finish()?;
                // As in text, `dso_local` is stored only where it is not implied.
                data.dso_local &= !data.is_implicitly_dso_local();
                if data.linkage.is_local() {
                    (data.visibility, data.dll_storage) = (Visibility::Default, None);
                }
                let global = raw::add_global(module, data);

                let is_renamed = module.global(global).name().is_some_and(|given| given != name);
                ensure!(!is_renamed, "two globals are named `{}`", irgraft_ir::quoted_name('@', module.text(name)));
                ids.values.push(Constant {
                    value: global.into(),
                    ty: module.global(global).ty(),
                    extent: Extent::LEAF,
                });
                self.definitions.extend(has_body.then_some(global));
                self.pending.extend((operands != [0; 3]).then_some((global, bit, operands)));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn read_name(&mut self, context: &Context, fields: &mut Fields<'_>) -> Result<StringId> {
        let (offset, len) = (fields.optional() as usize, fields.optional() as usize);
        if len == 0 {
            return Ok(StringId::EMPTY);
        }
        let names = self.names.ok_or_else(|| malformed!("the file is truncated before its string table"))?;
        let name = names.get(offset..).and_then(|rest| rest.get(..len));
        let name = name.ok_or_else(|| {
            malformed!("a name of {len} bytes at offset {offset} is outside the string table of {} bytes", names.len())
        })?;
        ensure!(len <= self.name_budget, "the total length of the names is more than 64 times the size of the file");
        self.name_budget -= len;
        Ok(context.intern_string(name))
    }

    /// Returns the name of the function with these `fields` if it is that of its comdat, which saves interning it again.
    fn find_comdat_name(&self, code: u64, fields: Fields<'_>) -> Option<StringId> {
        const COMDAT_FIELD: usize = 14;
        let index = (*fields.0.get(COMDAT_FIELD).filter(|_| code == FUNCTION)? as usize).checked_sub(1)?;
        (self.comdat_name_ranges.get(index)?.as_ref() == fields.0.first_chunk()).then(|| self.comdats[index].name)
    }

    fn read_partition(&mut self, context: &Context, fields: &mut Fields<'_>) -> Result<Option<StringId>> {
        Ok(Some(self.read_name(context, fields)?).filter(|&name| name != StringId::EMPTY))
    }

    fn read_variable(
        &mut self,
        context: &Context,
        ids: &Ids,
        name: StringId,
        fields: &mut Fields<'_>,
    ) -> Result<(GlobalData, [u64; 3])> {
        let (ty, bits, initializer) = (ids.ty(fields.next()?)?, fields.next()?, fields.next()?);
        if bits & EXPLICIT_TYPE == 0 {
            return Err(unsupported!("global variable `{}` has no explicit value type", context.text(name)));
        }
        let mut variable = VariableData::default();
        let mut data =
            GlobalData::new(name, ty, GlobalKind::Alias(Const::FALSE)).in_address_space(address_space(bits >> 2)?);
        variable.constant = bits & 1 != 0;
        data.linkage = decode_linkage(fields.next()?)?;
        data.align = alignment(fields.next()?)?;
        data.section = get_optional_entry(&self.sections, fields.next()?, "section")?;
        data.visibility = read_visibility(fields)?;
        data.thread_local = read_thread_local(fields)?;
        data.unnamed_addr = read_unnamed_addr(fields)?;
        variable.externally_initialized = fields.optional() != 0;
        data.dll_storage = read_dll_storage(fields)?;
        data.comdat = get_optional_entry(&self.comdats, fields.optional(), "comdat")?;
        variable.attributes = context.attrs_at(ids.attribute_list(fields.optional())?, AttrIndex::Function);
        data.dso_local = fields.optional() != 0;
        data.partition = self.read_partition(context, fields)?;
        let sanitizers = decode_code(fields.optional(), |bits| (bits < 16).then_some(bits), "sanitizer setting")?;
        [
            variable.no_sanitize_address,
            variable.no_sanitize_hwaddress,
            variable.sanitize_memtag,
            variable.sanitize_address_dyninit,
        ] = [1, 2, 4, 8].map(|bit| sanitizers & bit != 0);
        variable.code_model = decode_optional_code(fields.optional(), CodeModel::from_code, "code model")?;
        data.kind = GlobalKind::Variable(variable);
        Ok((data, [initializer, 0, 0]))
    }

    fn read_function(
        &mut self,
        context: &Context,
        ids: &Ids,
        name: StringId,
        fields: &mut Fields<'_>,
    ) -> Result<(GlobalData, [u64; 3])> {
        let ty = ids.ty(fields.next()?)?;
        ensure!(
            context.signature(ty).is_some(),
            "function `{}` has non-function type `{}`",
            context.text(name),
            context.display_type(ty)
        );
        let (mut data, mut function) =
            (GlobalData::new(name, ty, GlobalKind::Alias(Const::FALSE)), FunctionData::default());
        function.convention = decode_code(fields.next()?, CallingConvention::from_code, "calling convention")?;
        let _is_declaration = fields.next()?;
        data.linkage = decode_linkage(fields.next()?)?;
        function.attributes = ids.attribute_list(fields.next()?)?;
        data.align = alignment(fields.next()?)?;
        data.section = get_optional_entry(&self.sections, fields.next()?, "section")?;
        data.visibility = read_visibility(fields)?;
        function.gc = get_optional_entry(&self.collectors, fields.optional(), "garbage collector")?;
        data.unnamed_addr = read_unnamed_addr(fields)?;
        let prologue = fields.optional();
        data.dll_storage = read_dll_storage(fields)?;
        data.comdat = get_optional_entry(&self.comdats, fields.optional(), "comdat")?;
        let (prefix, personality) = (fields.optional(), fields.optional());
        data.dso_local = fields.optional() != 0;
        let space = if fields.is_empty() {
            context.data_layout().program_address_space()
        } else {
            address_space(fields.next()?)?
        };
        data.partition = self.read_partition(context, fields)?;
        function.preferred_align = alignment(fields.optional())?;
        data.kind = GlobalKind::Function(function);
        Ok((data.in_address_space(space), [prefix, prologue, personality]))
    }

    /// Reads an alias if `is_alias`, and an ifunc otherwise.
    fn read_alias(
        &mut self,
        context: &Context,
        ids: &Ids,
        name: StringId,
        fields: &mut Fields<'_>,
        is_alias: bool,
    ) -> Result<(GlobalData, [u64; 3])> {
        let (ty, space, target) = (ids.ty(fields.next()?)?, address_space(fields.next()?)?, fields.next()?);
        let kind = if is_alias { GlobalKind::Alias(Const::FALSE) } else { GlobalKind::IFunc(Const::FALSE) };
        let mut data = GlobalData::new(name, ty, kind).in_address_space(space);
        data.linkage = decode_linkage(fields.next()?)?;
        data.visibility = read_visibility(fields)?;
        if is_alias {
            data.dll_storage = read_dll_storage(fields)?;
            data.thread_local = read_thread_local(fields)?;
            data.unnamed_addr = read_unnamed_addr(fields)?;
        }
        data.dso_local = fields.optional() != 0;
        data.partition = self.read_partition(context, fields)?;
        Ok((data, [target.saturating_add(1), 0, 0]))
    }

    /// Resolves the constant operands of the globals, once the module's constants have been read.
    pub fn finish(&mut self, module: &mut Module, ids: &Ids) -> Result<()> {
        for (global, bit, operands) in self.pending.drain(..) {
            let operand = |index: usize| match get_optional_entry(&ids.values, operands[index], "constant") {
                Ok(constant) => Ok(constant.map(|constant| constant.value)),
                Err(error) => Err(error.at(bit, Some(crate::codes::block::MODULE))),
            };
            match &mut module.global_mut(global).kind {
                GlobalKind::Variable(variable) => variable.initializer = operand(0)?,
                GlobalKind::Function(function) => {
                    (function.prefix, function.prologue, function.personality) =
                        (operand(0)?, operand(1)?, operand(2)?);
                }
                GlobalKind::Alias(target) | GlobalKind::IFunc(target) => *target = operand(0)?.unwrap_or(*target),
            }
        }
        Ok(())
    }
}

fn decode_linkage(code: u64) -> Result<Linkage> {
    // Zig still writes the obsolete codes that implied a comdat.
    match code {
        1 => Ok(Linkage::Weak),
        4 => Ok(Linkage::LinkOnce),
        10 => Ok(Linkage::WeakOdr),
        11 => Ok(Linkage::LinkOnceOdr),
        _ => decode_code(code, Linkage::from_code, "linkage"),
    }
}

fn read_visibility(fields: &mut Fields<'_>) -> Result<Visibility> {
    decode_code(fields.optional(), Visibility::from_code, "visibility")
}

fn read_thread_local(fields: &mut Fields<'_>) -> Result<Option<ThreadLocalMode>> {
    decode_optional_code(fields.optional(), ThreadLocalMode::from_code, "thread-local mode")
}

fn read_unnamed_addr(fields: &mut Fields<'_>) -> Result<Option<UnnamedAddr>> {
    decode_optional_code(fields.optional(), UnnamedAddr::from_code, "`unnamed_addr` setting")
}

fn read_dll_storage(fields: &mut Fields<'_>) -> Result<Option<DllStorage>> {
    decode_optional_code(fields.optional(), DllStorage::from_code, "DLL storage class")
}
