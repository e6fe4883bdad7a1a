//! Replaces the addresses of moved variables with addresses in an instance.

use irgraft_ir::{
    AttrKind, Builder, Const, Context, EditError, Editor, Flags, Function, Global, Inst, InstDescriptor,
    InstProperties, Metadata, Module, Node, NodeBuilder, NodeKind, Opcode, Type, Use, Value,
};
use irgraft_transform::ExpandConstants;
use rustc_hash::FxHashMap;

use super::layout::InstanceLayout;
use crate::add_param::ContextClient;

/// Inserts the address that is `offset` bytes into `instance`.
pub(super) fn build_offset(code: &mut Builder<'_, '_>, instance: Value, offset: u64) -> Result<Inst, EditError> {
    let (ty, properties) = (code.byte_pointer(), InstProperties::Gep(Type::I8));
    let operands = [instance, code.int(code.size_type(), offset as i64).into()];
    code.insert(InstDescriptor { opcode: Opcode::GetElementPtr, ty, flags: Flags::INBOUNDS, properties }, &operands)
}

/// Returns whether `constant` references a global for which `is_moved` is true.
pub(super) fn references_any(context: &Context, constant: Const, is_moved: impl Fn(Global) -> bool) -> bool {
    if context.const_operands(constant).is_empty() {
        return constant.as_global().is_some_and(is_moved);
    }
    let mut is_found = false;
    context.for_each_global_in(constant, |global| is_found |= is_moved(global));
    is_found
}

/// Replaces each use in `function` of a global for which `is_moved` is true. `build_address` receives the instruction
/// before which to compute the new address, and returns that address.
pub(super) fn relocate_operands(
    function: &mut Editor<'_>,
    is_moved: impl Fn(Global) -> bool,
    mut build_address: impl FnMut(&mut Editor<'_>, Inst, Global) -> Result<Inst, EditError>,
) -> Result<(), EditError> {
    function.expand_constants(|_, constant| constant.as_global().is_some_and(&is_moved))?;
    // Parallel edges into a phi need one value, which the entry block provides.
    let mut entry_addresses = FxHashMap::default();
    let uses = function.view().find_constant_uses(|constant| constant.as_global().is_some_and(&is_moved));
    for (Use { user, operand }, constant) in uses {
        let global = constant.as_global().expect("the predicate selects only globals");
        let is_phi = function.opcode(user) == Opcode::Phi;
        let address = match entry_addresses.get(&global).filter(|_| is_phi) {
            Some(&address) => address,
            None => {
                let next = function.terminator(function.entry()).filter(|_| is_phi).unwrap_or(user);
                let (address, ty) = (build_address(function, next, global)?, function.type_of(global));
                let address = function.before(next)?.convert(address, ty)?;
                entry_addresses.extend(is_phi.then_some((global, address)));
                address
            }
        };
        function.set_operand(user, operand, address)?;
    }
    Ok(())
}

/// The location of a moved variable in any instance.
#[derive(Clone, Copy)]
enum Location {
    Inline {
        offset: u64,
        is_unaliased: bool,
    },
    /// The offset of an entry in the pointer table, and the `!dereferenceable` and `!align` of its value.
    Indirect {
        offset: u64,
        size_and_align: Option<[Node; 2]>,
    },
}

pub(super) struct AddressRewriter {
    /// Indexed by global.
    locations: Vec<Option<Location>>,
    empty_node: Node,
    /// The list of the one alias scope that contains all unaliased variables.
    unaliased_scopes: Node,
}

/// Adds a distinct tuple whose first element is the tuple itself.
fn add_identified_node(module: &mut Module, elements: &[Metadata]) -> Node {
    let node = module.add_node(NodeBuilder::new(NodeKind::Tuple).distinct(true));
    let mut contents = NodeBuilder::new(NodeKind::Tuple);
    contents.distinct(true).push(node);
    elements.iter().for_each(|&element| _ = contents.push(element));
    module.replace_node(node, &contents);
    node
}

impl AddressRewriter {
    pub fn new(module: &mut Module, layout: &InstanceLayout) -> Self {
        let mut locations = vec![None; module.global_count()];
        for &(global, offset) in &layout.pointer_table {
            locations[global.index()] = Some(Location::Indirect { offset, size_and_align: None });
        }
        for member in &layout.members {
            match &mut locations[member.global.index()] {
                // The linker may select a smaller definition of a weak variable.
                Some(_) if member.size == 0 || module.global(member.global).linkage.is_interposable() => {}
                Some(Location::Indirect { size_and_align, .. }) => {
                    let numbers = [member.size, member.align.bytes()];
                    *size_and_align = Some(numbers.map(|number| module.tuple([module.i64(number as i64)])));
                }
                location => {
                    *location = Some(Location::Inline { offset: member.offset, is_unaliased: member.is_unaliased });
                }
            }
        }
        let domain = add_identified_node(module, &[]);
        let scope = add_identified_node(module, &[domain.into()]);
        Self { locations, empty_node: module.tuple([Metadata::Null; 0]), unaliased_scopes: module.tuple([scope]) }
    }

    fn get_location(&self, global: Global) -> Option<Location> {
        *self.locations.get(global.index())?
    }

    /// Records that no other load or store of `function` touches an unaliased variable. LLVM infers this of a global
    /// whose address is never taken, and would otherwise reload the variable after each store through a `char *`.
    fn add_alias_scopes(&self, function: &mut Editor<'_>) -> Result<(), EditError> {
        let view = function.view();
        let is_unaliased = |address: Value| {
            let location = address.as_global().and_then(|global| self.get_location(global));
            matches!(location, Some(Location::Inline { is_unaliased: true, .. }))
        };
        if !view.may_use_constant(|constant| is_unaliased(constant.into())) {
            return Ok(());
        }
        let classify = |inst| match view.opcode(inst) {
            Opcode::Load => Some((inst, is_unaliased(view.operands(inst).at(0)))),
            Opcode::Store => Some((inst, is_unaliased(view.operands(inst).at(1)))),
            _ => None,
        };
        let accesses: Vec<_> = view.all_insts().filter_map(classify).collect();
        if accesses.iter().any(|&(_, is_unaliased)| is_unaliased) {
            for (inst, is_unaliased) in accesses {
                let kind = if is_unaliased { "alias.scope" } else { "noalias" };
                if function.attachment(inst, kind).is_none() {
                    function.set_attachment(inst, kind, Some(self.unaliased_scopes))?;
                }
            }
        }
        Ok(())
    }
}

impl ContextClient for AddressRewriter {
    fn needs_context(&self, function: Function<'_>) -> bool {
        let references_moved =
            |constant: Const| references_any(&function, constant, |global| self.get_location(global).is_some());
        !function.find_constant_uses(references_moved).is_empty()
    }

    fn rewrite(&self, function: &mut Editor<'_>, instance: Value) -> Result<(), EditError> {
        if !function.has_attribute(AttrKind::OptimizeNone) {
            self.add_alias_scopes(function)?;
        }
        let build_address = |function: &mut Editor<'_>, next, global| {
            let mut code = function.before(next)?;
            match self.get_location(global).expect("only moved globals are relocated") {
                Location::Inline { offset, .. } => build_offset(&mut code, instance, offset),
                Location::Indirect { offset, size_and_align } => {
                    let entry = build_offset(&mut code, instance, offset)?;
                    let address = code.load(code.byte_pointer(), entry)?;
                    function.set_attachment(address, "invariant.load", Some(self.empty_node))?;
                    for (kind, node) in
                        ["dereferenceable", "align"].into_iter().zip(size_and_align.into_iter().flatten())
                    {
                        function.set_attachment(address, kind, Some(node))?;
                    }
                    Ok(address)
                }
            }
        };
        relocate_operands(function, |global| self.get_location(global).is_some(), build_address)
    }
}
