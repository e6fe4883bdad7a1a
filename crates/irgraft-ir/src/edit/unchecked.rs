//! Unchecked edits for `irgraft-transform`, exported through [`raw`](crate::raw).

use bstr::ByteSlice;
use smallvec::SmallVec;

use super::{Callee, Editor};
use crate::body::{Body, ParamData};
use crate::list::NONE;
use crate::value::Packed;
use crate::{
    AttrList, Const, Context, Field, Function, Global, GlobalData, Inst, Metadata, Module, Node, Param, StringId, Type,
    Value,
};
use crate::{Block, MetadataValue};

/// One element of a rewritten parameter or argument list.
#[derive(Clone, Copy, Debug)]
pub enum Slot<T> {
    /// The existing element with this index.
    Old(usize),
    /// A new element.
    New(T),
}

/// Returns the instruction of `function` with the given [`index`](Inst::index).
#[inline]
pub fn inst_at(function: Function<'_>, index: u32) -> Inst {
    function.body.inst(index)
}

/// Calls `visit` with each constant other than a small integer that an instruction of `function` uses as anything but
/// its callee, in no particular order.
#[inline]
pub fn visit_constant_operands(function: Function<'_>, mut visit: impl FnMut(Const)) {
    let body = function.body;
    for data in body.insts.iter().filter(|data| data.block != NONE) {
        let slots = &body.operands[data.slots()];
        for slot in &slots[..slots.len().saturating_sub(data.opcode.is_call().into())] {
            if let Some(constant) = slot.as_large_const(body.module) {
                visit(constant);
            }
        }
    }
}

/// Replaces all properties of `global`, including its value type and its name, which no other global may have.
pub fn set_global_data(module: &mut Module, global: Global, data: GlobalData) {
    let (old_name, new_name) = (module.global(global).name, data.name);
    *module.global_mut(global) = module.with_pointer_type(data);
    if old_name != new_name {
        let names = &mut module.context.global_names;
        old_name.inspect(|name| _ = names.remove(name));
        names.extend(new_name.map(|name| (name, global)));
    }
}

/// Returns whether a global has the name `name`.
pub fn is_global_name(context: &Context, name: StringId) -> bool {
    context.global_names.contains_key(&name)
}

/// Moves the body of `from`, with the addresses of its blocks, to the declaration `to`, whatever its type.
pub fn move_body(module: &mut Module, from: Global, to: Global) {
    let body = module.swap_body(from, None);
    for (body, &(block, address)) in body.iter().flat_map(|body| body.addresses.iter().map(move |entry| (body, entry)))
    {
        if let crate::ConstKind::BlockAddress(address) = module.const_kind(address) {
            module.resolve_block_address(address, to, body.block(block));
        }
        // The use index lists each block address under the function that contained the block.
        module.global_uses = Default::default();
    }
    module.swap_body(to, body);
}

/// Overwrites `field` of `node` in place. The field must be present, and `value` must not be a constant.
pub fn overwrite_field(module: &mut Module, node: Node, field: Field, value: Metadata) {
    module.context.overwrite_field(node, field, value);
}

/// Replaces the parameter list of the body. Remaining references to a removed parameter become `poison`.
///
/// The caller must give the function the matching type.
pub fn replace_params(function: &mut Editor<'_>, slots: &[Slot<Type>]) {
    let (owner, module) = (function.body.owner, function.body.module);
    let mut moved: SmallVec<Option<Value>, 12> = SmallVec::from_elem(None, function.body.params.len());
    let mut params = SmallVec::<_, 12>::new();
    for (position, &slot) in (0..).zip(slots) {
        params.push(match slot {
            Slot::New(ty) => ParamData { ty, name: NONE },
            Slot::Old(index) => {
                moved[index] = Some(Param { index: position, owner }.into());
                function.body.params[index]
            }
        });
    }
    let or_poison = |(new, old): (Option<Value>, &ParamData)| new.unwrap_or_else(|| function.poison(old.ty).into());
    let moved: SmallVec<_, 12> = moved.into_iter().zip(&function.body.params).map(or_poison).collect();
    function.body.params.clear();
    function.body.params.reserve_exact(params.len());
    function.body.params.extend(&params);
    function.body.uses.take();
    for slot in function.body.operands.iter_mut().filter(|slot| slot.is_param()) {
        let value = slot.value(owner, module);
        // A slot that no instruction owns may contain a parameter from before an earlier change.
        if let Some(&new) = value.unwrapped().as_param().and_then(|old| moved.get(old.index())) {
            *slot = Packed::new(if value.as_param().is_some() { new } else { new.wrapped() });
        }
    }
}

/// Names the unnamed `param` as [`Editor::set_name`] does, without building the name table unless `name` is in use.
pub fn name_param(function: &mut Editor<'_>, param: Param, name: StringId) {
    let name: SmallVec<u8, 32> = function.text(name).as_bytes().into();
    let mut stored: SmallVec<u8, 36> = (name.len() as u32).to_ne_bytes()[..].into();
    stored.extend(&name);
    if function.body.name_index.is_some() || function.body.names.contains_str(&stored) {
        function.body.rename(param.into(), &name);
    } else {
        function.body.store_name(param.into(), &name);
    }
}

/// Reserves exact capacity for [`retarget_call`]. Readers leave no spare capacity, so doubling would waste half.
#[inline]
pub fn reserve_operands(function: &mut Editor<'_>, operand_count: usize) {
    function.body.operands.reserve_exact(operand_count);
}

/// Sets the callee and attributes of the call `inst`, and replaces its first `replaced_count` arguments with `args`.
#[inline]
pub fn retarget_call(
    function: &mut Editor<'_>,
    inst: Inst,
    callee: Callee,
    attributes: AttrList,
    replaced_count: usize,
    args: impl ExactSizeIterator<Item = Slot<Const>>,
) {
    let body = &mut *function.body;
    body.uses.take();
    let data = &mut body.insts[inst.index()];
    let call = &mut body.calls[data.properties[1] as usize];
    (call.attributes, call.arg_count) = (attributes, call.arg_count - replaced_count as u32 + args.len() as u32);
    let (old, pool) = (data.slots(), &mut body.operands);
    let first = pool.len();
    for arg in args {
        pool.push(match arg {
            Slot::Old(index) => pool[old.start + index],
            Slot::New(constant) => Packed::new(constant.into()),
        });
    }
    pool.extend_from_within(old.start + replaced_count..old.end - 1);
    pool.push(Packed::new(callee.address));
    (data.first_operand, data.operand_count, data.has_spare_capacity) =
        (first as u32, (pool.len() - first) as u32, false);
    data.properties[0] = callee.signature.index;
}

/// A copy of a function body that borrows nothing, for [`insert_body`].
pub struct BodySnapshot(Body);

/// Copies the body of `function`.
pub fn snapshot_body(function: Function<'_>) -> BodySnapshot {
    BodySnapshot(function.body.clone_compact())
}

/// Inserts the blocks of a body of the same module after `previous`, and returns them in layout order.
///
/// `args` replace the parameters, and `map_node` translates metadata. No block may have its address taken.
pub fn insert_body(
    function: &mut Editor<'_>,
    BodySnapshot(source): &BodySnapshot,
    mut previous: Block,
    args: &[Value],
    map_node: impl Fn(Node) -> Node,
) -> Vec<Block> {
    let (mut blocks, mut insts) = (Vec::new(), Vec::new());
    let (mut block_map, mut inst_map) = (vec![None; source.blocks.len()], vec![None; source.insts.len()]);
    let copy_name = |function: &mut Editor<'_>, value, name| {
        source.name_at(name).into_iter().for_each(|name| function.body.rename(value, name))
    };
    for block in source.block_order.iter(&source.block_links).map(|index| index as usize) {
        previous = function.block_after(previous, previous);
        copy_name(function, previous.into(), source.blocks[block].name);
        block_map[block] = Some(Value::Block(previous));
        blocks.push(previous);
        for index in source.blocks[block].insts.iter(&source.inst_links).map(|index| index as usize) {
            let copy = function.body.reserve_inst(source.descriptor(&source.insts[index]).ty);
            function.body.insert_inst(copy.index, previous.index, NONE);
            copy_name(function, copy.into(), source.insts[index].name);
            inst_map[index] = Some(Value::Inst(copy));
            insts.push((&source.insts[index], copy));
        }
    }
    let map_value = |value: Value| {
        let mapped = match value.unwrapped() {
            Value::Inst(inst) => inst_map[inst.index()].expect("an operand has not been erased"),
            Value::Block(block) => block_map[block.index()].expect("an operand has not been erased"),
            Value::Param(param) => args[param.index()],
            other => other.as_node().map_or(other, |node| map_node(node).into()),
        };
        if let Value::Metadata(_) = value { mapped.wrapped() } else { mapped }
    };
    let body = &mut *function.body;
    for (data, copy) in insts {
        let operands = source.operands_of(data).map(|operand| match operand {
            Value::Metadata(MetadataValue::ArgList(list)) => {
                let values: Vec<_> = source.operands_of(&source.insts[list.index()]).map(map_value).collect();
                Value::Metadata(MetadataValue::ArgList(body.new_arg_list(&values)))
            }
            _ => map_value(operand),
        });
        let operands: SmallVec<_, 8> = operands.collect();
        body.define_inst(copy, source.descriptor(data), &operands);
        let location = source.location(data).map(|node| (StringId::DBG, node));
        for (kind, node) in location.into_iter().chain(source.attachments_of(data)) {
            body.attach(copy.index, kind, map_node(node));
        }
    }
    function.funclets = None;
    blocks
}
