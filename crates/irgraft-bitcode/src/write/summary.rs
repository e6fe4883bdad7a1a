//! Writes the module summary, which link-time optimization needs in order to combine this object with others.
//!
//! The summary is computed from the module, so it is current after any rewrite. It has the complete reference graph,
//! type tests and virtual calls, and otherwise claims nothing: no function attributes, read-only variables or profiles.

use irgraft_ir::{
    AttrIndex, AttrKind, Const, ConstKind, Function, Global, GlobalKind, Linkage, Module, StringId, Visibility,
};
use rustc_hash::FxHashSet;

use super::Result;
use super::globals::{StringTable, pack_bits};
use super::type_tests::{TypeIdUses, collect_virtual_functions};
use super::uses::Numbering;
use super::value_enumerator::ValueEnumerator;
use crate::codes::block;
use crate::codes::summary::*;
use crate::stream::BitWriter;

/// How a module takes part in link-time optimization.
#[derive(Clone, Copy)]
pub(super) struct LtoMode {
    pub is_thin: bool,
    is_split: bool,
    is_unified: bool,
}

impl LtoMode {
    /// Reads the mode from the module flags that clang sets whenever it writes a summary.
    pub fn from_module(module: &Module) -> Option<Self> {
        let get_flag = |name| Some(module.unsigned_value(module.module_flag(name)?.as_const()?)? != 0);
        let is_split = get_flag("EnableSplitLTOUnit")?;
        // The linker looks for the type metadata of a split unit only in regular LTO modules.
        let has_type_metadata = || {
            let is_definition = |&global: &Global| !module.is_declaration(global);
            module
                .globals()
                .filter(is_definition)
                .any(|global| get_attachments(module, global, "type").next().is_some())
        };
        let is_thin = get_flag("ThinLTO").unwrap_or(true) && !(is_split && has_type_metadata());
        Some(Self { is_thin, is_split, is_unified: get_flag("UnifiedLTO").unwrap_or(false) })
    }
}

fn get_attachments<'m>(
    module: &'m Module,
    global: Global,
    kind: &'m str,
) -> impl Iterator<Item = irgraft_ir::NodeView<'m>> {
    let attachments = module.global(global).attachments.iter();
    attachments.filter(move |attachment| module.text(attachment.0) == kind).map(|attachment| module.node(attachment.1))
}

/// The globals that one definition references.
#[derive(Default)]
struct References {
    addresses: Numbering<Global>,
    callees: Numbering<Global>,
    visited: FxHashSet<Const>,
    /// Whether the definition has a block address or inline assembly, which tie it to this module.
    is_position_dependent: bool,
}

impl References {
    fn add_constant(&mut self, module: &Module, constant: Const) {
        if let Some(global) = constant.as_global() {
            self.addresses.add(global);
        } else if constant.index().is_some() && self.visited.insert(constant) {
            match module.const_kind(constant) {
                ConstKind::BlockAddress(address) => {
                    self.addresses.add(module.block_address_target(address).0);
                    self.is_position_dependent = true;
                }
                ConstKind::InlineAsm(_) => self.is_position_dependent = true,
                _ => module.const_operands(constant).iter().for_each(|&operand| self.add_constant(module, operand)),
            }
        }
    }

    fn add_body(&mut self, module: &Module, function: Function<'_>) {
        self.is_position_dependent |= function.addressed_blocks().len() > 0;
        for inst in function.all_insts() {
            let mut operands = function.operands(inst);
            if let Some(callee) = function.as_call(inst).and_then(|call| call.callee.as_global()) {
                operands.next_back();
                if !module.global_name(callee).starts_with(b"llvm.") {
                    self.callees.add(callee);
                }
            }
            operands.filter_map(|operand| operand.as_const()).for_each(|constant| self.add_constant(module, constant));
        }
    }
}

struct SummaryWriter<'a> {
    enumerator: &'a ValueEnumerator<'a>,
    out: &'a mut BitWriter,
    mode: LtoMode,
    /// The members of `llvm.used` and `llvm.compiler.used`.
    used: References,
    /// The resolvers of ifuncs, which must be marked live since an ifunc has no summary that could reference them.
    resolvers: References,
}

/// Writes the summary block, and adds the names of type identifiers to `names`.
pub(super) fn write_summary(
    enumerator: &ValueEnumerator<'_>,
    mode: LtoMode,
    names: &mut StringTable,
    out: &mut BitWriter,
) -> Result<()> {
    let open = out.enter(if mode.is_thin { block::THIN_LTO_SUMMARY } else { block::FULL_LTO_SUMMARY }, 3);
    out.record(VERSION, &[WRITTEN_VERSION]);
    out.record(FLAGS, &[(u64::from(mode.is_split) * SPLIT_LTO_UNIT) | (u64::from(mode.is_unified) * UNIFIED_LTO)]);
    let mut used = References::default();
    for list in ["llvm.used", "llvm.compiler.used"].into_iter().filter_map(|name| enumerator.find_global(name)) {
        enumerator.global(list).operands().for_each(|members| used.add_constant(enumerator, members));
    }
    let mut resolvers = References::default();
    for &global in &enumerator.globals {
        if let GlobalKind::IFunc(resolver) = enumerator.global(global).kind {
            resolvers.add_constant(enumerator, resolver);
        }
    }
    let mut writer = SummaryWriter { enumerator, out, mode, used, resolvers };
    // In id order, an alias follows its aliasee, as the reader requires.
    for &global in enumerator.globals.iter().filter(|&&global| !enumerator.is_declaration(global)) {
        writer.write_definition(global)?;
    }
    if !mode.is_split {
        writer.write_compatible_vtables(names)?;
    }
    out.exit(open);
    Ok(())
}

impl SummaryWriter<'_> {
    fn get_value_id(&self, global: Global) -> Result<u64> {
        self.enumerator.constant_id(&self.enumerator.constants, global.into()).map(u64::from)
    }

    /// Returns whether `global` is local and cannot be renamed, so that no other module may import a reference to it.
    fn is_unpromotable(&self, global: Global) -> bool {
        let data = self.enumerator.global(global);
        let is_ifunc = matches!(data.kind, GlobalKind::IFunc(_));
        let has_fixed_name = is_ifunc || data.section.is_some() || self.used.addresses.contains(global);
        data.name().is_none() || (data.linkage.is_local() && has_fixed_name)
    }

    fn encode_flags(&self, global: Global, references: &References) -> u64 {
        let (module, data) = (self.enumerator, self.enumerator.global(global));
        let mut referenced = references.addresses.in_order().iter().chain(references.callees.in_order());
        // Module-level assembly may name any local symbol.
        let is_importable = self.mode.is_thin
            && module.assembly.is_empty()
            && !references.is_position_dependent
            && !self.is_unpromotable(global)
            && !referenced.any(|&other| self.is_unpromotable(other));
        let is_live = data.linkage == Linkage::Appending || self.resolvers.addresses.contains(global);
        let linkage = LINKAGES.iter().position(|&linkage| linkage == data.linkage).unwrap_or_default() as u64;
        let visibility = if data.linkage.is_local() { Visibility::Default } else { data.visibility };
        linkage | pack_bits([!is_importable, is_live, data.is_dso_local()]) << 4 | visibility.code() << 8
    }

    fn write_definition(&mut self, global: Global) -> Result<()> {
        let (module, data, mut references) = (self.enumerator, self.enumerator.global(global), References::default());
        data.operands().for_each(|constant| references.add_constant(module, constant));
        module.function(global).into_iter().for_each(|function| references.add_body(module, function));
        let mut words = vec![self.get_value_id(global)?, self.encode_flags(global, &references)];
        let address_count = references.addresses.in_order().len() as u64;
        let mut vtable_entries = Vec::new();
        let code = match (&data.kind, module.function(global)) {
            (_, Some(function)) => {
                self.write_type_id_uses(function);
                let has = |kind| module.has_attr(function.attr_list(), AttrIndex::Function, kind);
                let inlining = pack_bits([has(AttrKind::NoInline), has(AttrKind::AlwaysInline)]) << 4;
                let inst_count = function.all_insts().count() as u64;
                words.extend([inst_count, inlining | MAY_THROW | HAS_UNKNOWN_CALL, address_count, 0, 0]);
                FUNCTION
            }
            (GlobalKind::Variable(variable), _) => {
                let visibility = get_attachments(module, global, "vcall_visibility").next();
                let visibility = visibility.and_then(|node| module.unsigned_value(node.element(0).as_const()?));
                words.push(u64::from(variable.constant) << 2 | visibility.unwrap_or(0) << 3);
                if let Some(initializer) = variable.initializer.filter(|_| self.is_indexed_vtable(global)) {
                    collect_virtual_functions(module, initializer, 0, &mut vtable_entries);
                }
                words.extend((!vtable_entries.is_empty()).then_some(address_count));
                if vtable_entries.is_empty() { VARIABLE } else { VTABLE }
            }
            (GlobalKind::Alias(_), _) => {
                if let Some(aliasee) = find_base_object(module, global) {
                    words.push(self.get_value_id(aliasee)?);
                    self.out.record(ALIAS, &words);
                }
                return Ok(());
            }
            _ => return Ok(()),
        };
        for &other in references.addresses.in_order().iter().chain(references.callees.in_order()) {
            words.push(self.get_value_id(other)?);
        }
        for (function, offset) in vtable_entries {
            words.extend([self.get_value_id(function)?, offset]);
        }
        self.out.record(code, &words);
        Ok(())
    }

    /// Returns whether devirtualization reads the virtual table `global` from the summary rather than from IR.
    fn is_indexed_vtable(&self, global: Global) -> bool {
        let has_initializer =
            self.enumerator.global(global).as_variable().is_some_and(|data| data.initializer.is_some());
        !self.mode.is_split && has_initializer && get_attachments(self.enumerator, global, "type").next().is_some()
    }

    /// Writes the records that apply to the next function record.
    fn write_type_id_uses(&mut self, function: Function<'_>) {
        let uses = TypeIdUses::from_function(function);
        let records = [
            (TYPE_TESTS, uses.tests.in_order()),
            (ASSUMED_VIRTUAL_CALLS, uses.assumed_calls.in_order().as_flattened()),
            (CHECKED_VIRTUAL_CALLS, uses.checked_calls.in_order().as_flattened()),
        ];
        records.iter().filter(|record| !record.1.is_empty()).for_each(|(code, words)| self.out.record(*code, words));
    }

    /// Writes, for each type identifier, the address points of the virtual tables that are compatible with it.
    fn write_compatible_vtables(&mut self, names: &mut StringTable) -> Result<()> {
        let (module, mut type_ids) = (self.enumerator, Numbering::<StringId>::default());
        let mut records: Vec<Vec<u64>> = Vec::new();
        for &vtable in module.globals.iter().filter(|&&global| self.is_indexed_vtable(global)) {
            for node in get_attachments(module, vtable, "type") {
                let offset = node.element(0).as_const().and_then(|offset| module.unsigned_value(offset));
                let (Some(offset), Some(type_id)) = (offset, node.element(1).as_string()) else { continue };
                let index = type_ids.add(type_id) as usize;
                records.resize_with(type_ids.in_order().len(), || names.add(module, type_id).to_vec());
                records[index].extend([offset, self.get_value_id(vtable)?]);
            }
        }
        records.iter().for_each(|words| self.out.record(TYPE_ID_METADATA, words));
        Ok(())
    }
}

/// Returns the defined function or variable that `alias` points into.
fn find_base_object(module: &Module, alias: Global) -> Option<Global> {
    // Bounded, since an unverified module may have a cycle of aliases.
    let chain = module.follow_base_chain(alias).take(module.global_count() + module.const_count() + 1);
    let base = chain.last()?.as_global()?;
    let is_object = matches!(module.global(base).kind, GlobalKind::Variable(_) | GlobalKind::Function(_));
    (is_object && !module.is_declaration(base)).then_some(base)
}
