//! Applies the initializers of moved variables to a new instance, and keeps those of shared variables from rerunning.

use irgraft_analysis::find_base_object;
use irgraft_ir::limits::MAX_NESTING_DEPTH;
use irgraft_ir::{
    Access, Align, AttrKind, Const, ConstKind, Context, EditError, Editor, Flags, Global, GlobalData, GlobalKind,
    IntPredicate, Module, Type, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::addressing::{build_offset, references_any, relocate_operands};
use super::classification::{Classification, SharingReason};
use super::layout::{InstanceLayout, pack_fields};
use crate::PassError;
use crate::add_param::Slot;
use crate::instrument::add_function;

/// The prefixes of the functions in which clang runs the dynamic initializers of C++ variables.
const INITIALIZER_PREFIXES: [&str; 3] = ["__cxx_global_var_init", "_GLOBAL__sub_I_", "_GLOBAL__I_"];

/// The maximum number of aliases that one address expands to. Aliasees can share operands, so it can be exponential.
const MAX_ALIAS_COUNT: u32 = 1 << 12;

/// The initial contents of an instance.
pub(super) struct Template {
    /// A constant with the bytes that are the same in every instance, and its size.
    image: (Global, u64),
    /// The offset and the value of each field that contains an address in the instance.
    relocations: Vec<(u64, Const)>,
}

struct RelocationFinder<'a> {
    context: &'a Context,
    /// The moved variables and their aliases.
    moved: FxHashSet<Global>,
    relocations: Vec<(u64, Const)>,
}

impl RelocationFinder<'_> {
    /// Returns `constant` with each alias of a moved variable replaced by its aliasee. Returns `None` if `depth`
    /// exceeds the nesting limit, as it does in a cycle, or `alias_count` exceeds [`MAX_ALIAS_COUNT`].
    fn resolve_aliases(&self, constant: Const, depth: u32, alias_count: &mut u32) -> Option<Const> {
        let (context, operands) = (self.context, self.context.const_operands(constant));
        let moved = constant.as_global().filter(|global| self.moved.contains(global));
        match moved.map(|global| &context.global(global).kind) {
            _ if depth > MAX_NESTING_DEPTH || *alias_count > MAX_ALIAS_COUNT => None,
            Some(&GlobalKind::Alias(aliasee)) => {
                *alias_count += 1;
                self.resolve_aliases(aliasee, depth + 1, alias_count)
            }
            _ if operands.is_empty() => Some(constant),
            _ => {
                let resolved = operands.iter().map(|&operand| self.resolve_aliases(operand, depth + 1, alias_count));
                Some(context.const_with_operands(constant, &resolved.collect::<Option<Vec<_>>>()?))
            }
        }
    }

    /// Records the relocations of `constant`, which is at `offset`, and returns it with zeros in their fields.
    fn extract(&mut self, constant: Const, offset: u64) -> Option<Const> {
        let (context, ty) = (self.context, self.context.const_type(constant));
        if let ConstKind::Aggregate(members) = context.const_kind(constant)
            && context.scalar_type(ty) == ty
        {
            let struct_layout = context.struct_layout(ty);
            let stride =
                context.member_type(ty, 0).and_then(|ty| context.layout_of(ty)).map_or(0, |layout| layout.size);
            let get_offset =
                |index: usize| struct_layout.as_ref().map_or(index as u64 * stride, |layout| layout.offsets[index]);
            let members = members.iter().enumerate();
            let members: Vec<_> = members
                .map(|(index, &member)| self.extract(member, offset + get_offset(index)))
                .collect::<Option<_>>()?;
            return Some(context.aggregate(ty, &members));
        }
        if !references_any(context, constant, |global| self.moved.contains(&global)) {
            return Some(constant);
        }
        self.relocations.push((offset, self.resolve_aliases(constant, 0, &mut 0)?));
        Some(context.zero(ty))
    }
}

impl Template {
    /// Adds the template's image to `module`, whose inline variables must not have become aliases yet.
    pub fn add(module: &mut Module, layout: &InstanceLayout) -> Result<Self, PassError> {
        let entries = layout.pointer_table.iter().map(|&(global, _)| global);
        let moved = layout.members.iter().map(|member| member.global).chain(entries).collect();
        let mut finder = RelocationFinder { context: module, moved, relocations: Vec::new() };
        let mut extract = |global: Global, constant: Const, offset: u64| {
            finder.extract(constant, offset).ok_or_else(|| {
                format!(
                    "the aliases that `{}` references nest more than {MAX_NESTING_DEPTH} levels deep or expand to more \
                     than {MAX_ALIAS_COUNT} aliases",
                    module.describe_global(global)
                )
            })
        };
        for &(global, offset) in &layout.pointer_table {
            extract(global, global.into(), offset)?;
        }
        let initialized = layout.members.iter().filter(|member| !member.is_zeroed_indirect());
        let size = initialized.clone().next_back().map_or(0, |member| member.offset + member.size);
        let fields = initialized
            .map(|member| Ok((member.offset, extract(member.global, member.initializer, member.offset)?)))
            .collect::<Result<Vec<_>, String>>()?;
        let relocations = finder.relocations;
        let mut data = GlobalData::private_constant(module, "irgraft.template", pack_fields(module, fields, size).0);
        data.align = Some(layout.inline_align);
        Ok(Self { image: (module.add_unique_global(data), size), relocations })
    }

    /// Adds the function that initializes the zeroed instance in its argument.
    pub fn add_initializer(&self, module: &mut Module, layout: &InstanceLayout) -> Result<Global, EditError> {
        // It has one store for each relocation, and optimizing such a block takes more than linear time.
        let attributes = [AttrKind::NoInline, AttrKind::OptimizeNone, AttrKind::NoUnwind].map(Into::into);
        let mut function =
            add_function(module, "irgraft.initialize", Type::VOID, &[module.byte_pointer()], &attributes)?;
        let instance = Value::from(function.params().as_slice()[0]);
        let mut code = function.at_entry();
        code.memcpy(instance, self.image.0, self.image.1, layout.inline_align)?;
        for &(offset, value) in &self.relocations {
            let field = build_offset(&mut code, instance, offset)?;
            code.store_with(value, field, Access::plain(Some(Align::ONE)), Flags::NONE)?;
        }
        code.ret_void()?;
        let offsets: FxHashMap<_, _> = layout.members.iter().map(|member| (member.global, member.offset)).collect();
        let build_address = |function: &mut Editor<'_>, next, global| {
            build_offset(&mut function.before(next)?, instance, offsets[&global])
        };
        relocate_operands(&mut function, |global| offsets.contains_key(&global), build_address)?;
        Ok(function.id())
    }
}

/// Returns whether `function` stores to `variable`, or passes it to a C++ constructor or to `__cxa_atexit`.
fn initializes(module: &Module, classification: &Classification, function: Global, variable: Global) -> bool {
    let Some(body) = module.function(function) else { return false };
    let constructs = |call: irgraft_ir::Call<'_>| {
        let callee = call.target.map_or(&[][..], |target| module.global_name(target));
        let is_constructor = callee.windows(3).any(|code| matches!(code, [b'C', b'1' | b'2', b'E' | b'I' | b'B']));
        let object =
            if callee == b"__cxa_atexit" { call.args.get(1) } else { call.args.get(0).filter(|_| is_constructor) };
        object.and_then(Value::as_const).and_then(|object| find_base_object(module, object)) == Some(variable)
    };
    classification.accesses[&variable].writers.contains(&function)
        || body.all_insts().filter_map(|inst| body.as_call(inst)).any(constructs)
}

/// Returns the C++ initializer functions of shared variables, which must run only once.
///
/// # Errors
/// If one function initializes a shared variable and modifies a moved one, as happens after inlining.
pub(super) fn find_shared_initializers(
    module: &Module,
    classification: &Classification,
) -> Result<Vec<Global>, PassError> {
    let is_initializer = |&function: &Global| {
        INITIALIZER_PREFIXES.iter().any(|prefix| module.global_name(function).starts_with(prefix.as_bytes()))
    };
    let moved_modifiers = classification.moved.iter().flat_map(|&variable| classification.list_modifiers(variable));
    let per_instance: FxHashSet<_> = moved_modifiers.filter(is_initializer).collect();
    let (mut initializers, mut visited) = (Vec::new(), FxHashSet::default());
    for &(variable, reason) in &classification.shared {
        if matches!(reason, SharingReason::Instrumentation | SharingReason::External | SharingReason::ThreadLocal) {
            continue;
        }
        for function in classification.list_modifiers(variable).filter(is_initializer) {
            if !per_instance.contains(&function) {
                initializers.extend(visited.insert(function).then_some(function));
            } else if initializes(module, classification, function, variable) {
                let [function, variable] = [function, variable].map(|global| module.describe_global(global));
                return Err(format!(
                    "`{function}` must run for each instance, but also initializes `{variable}`, which is {}; \
                     run the pass before optimization, or move both variables",
                    reason.text()
                )
                .into());
            }
        }
    }
    Ok(initializers)
}

/// Makes each of `functions` return at once, unless it runs on `default_instance`.
pub(super) fn restrict_to_default_instance(
    module: &mut Module,
    functions: &[Global],
    slot: &Slot,
    default_instance: Const,
) -> Result<(), EditError> {
    for &id in functions {
        let mut function = module.edit(id)?;
        let mut code = function.at_entry();
        let current = code.call(slot.current, ())?;
        let is_other = code.compare(IntPredicate::Ne, current, default_instance)?;
        let next = function.next_inst(is_other).expect("the entry block has a terminator");
        let exit = function.if_then(next, is_other)?;
        function.replace_terminator(exit)?.ret_void()?;
    }
    Ok(())
}
