//! Replaces a call with the body of its callee.
//!
//! ```text
//! %r = call i32 @twice(i32 %x)   =>   %r = add i32 %x, %x
//! ```
//!
//! [`legality`] rejects a call before anything changes. The callee's blocks are then copied into the caller with new
//! [`metadata`], connected to the call site's [`unwind`] edge, and their returns become branches.

mod attributes;
mod legality;
mod metadata;
mod unwind;

use irgraft_ir::{
    Align, AttrIndex, AttrKind, Attribute, Block, Editor, Flags, Function, Global, Inst, InstDescriptor, InstKind,
    InstProperties, Module, Opcode, StringId, Type, Value, raw,
};

use crate::error::Result;

/// Adds inlining to [`Module`].
pub trait InlineCalls {
    /// Replaces the `call` or `invoke` instruction `call` in `caller` with a copy of its callee's body, and returns
    /// the calls in that copy.
    ///
    /// Exceptions from the copy reach the landing pad of an `invoke`, `byval` arguments are copied, static `alloca`s
    /// move to the entry block, and debug locations get `inlinedAt`. The callee is unchanged. Whether inlining is
    /// desirable is left to you, so `noinline` and `optnone` are ignored.
    ///
    /// ```
    /// # use irgraft::prelude::*;
    /// let mut module = irgraft::parse(
    ///     "define internal i32 @twice(i32 %x) { %y = add i32 %x, %x  ret i32 %y }
    ///      define i32 @main() { %r = call i32 @twice(i32 21)  ret i32 %r }",
    /// )?;
    /// let main = module.functions().last().unwrap();
    /// let (main, call) = (main.id(), main.all_insts().next().unwrap());
    /// module.inline_call(main, call)?;
    /// assert!(module.display(main).to_string().contains("add i32 21, 21"));
    /// # Ok::<(), PassError>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`check_inlinable`](Self::check_inlinable). The module is then unchanged.
    #[doc(alias = "InlineFunction")]
    fn inline_call(&mut self, caller: Global, call: Inst) -> Result<Vec<Inst>>;

    /// Checks that inlining `call` into `caller` preserves the program's behavior, and returns the callee.
    ///
    /// # Errors
    /// If the callee is unknown or interposable, depends on having its own frame (`va_start`, `setjmp`,
    /// `llvm.returnaddress`), cannot be duplicated, or conflicts with the caller in its personality, garbage collector,
    /// target features or sanitizers. The message gives the reason.
    #[doc(alias = "isInlineViable")]
    fn check_inlinable(&self, caller: Global, call: Inst) -> Result<Global>;
}

/// The properties of the call instruction, recorded before it is changed.
struct CallSite {
    inst: Inst,
    flags: Flags,
    args: Vec<Value>,
    /// The normal and unwind destinations of an `invoke`.
    destinations: Option<[Block; 2]>,
    /// The pad of the enclosing funclet.
    funclet: Option<Value>,
    byval_args: Vec<ByvalArg>,
}

/// An argument of which the callee receives a private copy.
struct ByvalArg {
    index: usize,
    ty: Type,
    align: Option<Align>,
}

impl CallSite {
    fn new(caller: Function<'_>, inst: Inst, callee: Function<'_>) -> Self {
        let call = caller.as_call(inst).expect("an inlinable instruction is a call");
        let find_byval = |index| {
            let find = |list, kind| caller.find_attr(list, AttrIndex::Param(index), kind);
            let lists = [callee.attr_list(), call.attributes];
            let &Attribute::Type(_, ty) = lists.into_iter().find_map(|list| find(list, AttrKind::ByVal))? else {
                return None;
            };
            let aligns = lists.into_iter().filter_map(|list| match find(list, AttrKind::Alignment) {
                Some(&Attribute::Int(_, bytes)) => Some(bytes),
                _ => None,
            });
            Some(ByvalArg { index, ty, align: aligns.max().and_then(Align::new) })
        };
        let get_destination = |index| call.successors.get(index)?.as_block();
        Self {
            inst,
            flags: caller.flags(inst),
            args: call.args.take(callee.params().len()).collect(),
            destinations: get_destination(0).zip(get_destination(1)).map(<[Block; 2]>::from),
            funclet: call.bundles().find(|&(tag, _)| tag == StringId::FUNCLET).and_then(|(_, inputs)| inputs.get(0)),
            byval_args: (0..callee.params().len()).filter_map(find_byval).collect(),
        }
    }
}

impl InlineCalls for Module {
    fn check_inlinable(&self, caller: Global, call: Inst) -> Result<Global> {
        legality::check_call(self, caller, call)
    }

    fn inline_call(&mut self, caller: Global, call: Inst) -> Result<Vec<Inst>> {
        let callee = self.check_inlinable(caller, call)?;
        let metadata = metadata::import_metadata(self, caller, call, callee);
        attributes::merge_into_caller(self, caller, callee);
        let [caller_view, callee_view] = [caller, callee].map(|id| self.function(id).expect("both have been checked"));
        let mut site = CallSite::new(caller_view, call, callee_view);
        // A snapshot, because the callee may be the caller.
        let body = raw::snapshot_body(callee_view);

        let function = &mut self.edit(caller)?;
        copy_byval_args(function, &mut site)?;
        let head = function.before(call)?.block();
        if head == function.entry() {
            hoist_static_allocas(function, head, Some(call))?;
        }
        let tail = function.split_block(call)?;
        let blocks = raw::insert_body(function, &body, head, &site.args, |node| metadata.map_node(node));
        function.replace_terminator(head)?.br(blocks[0])?;
        metadata.update_locations(function, &blocks)?;
        hoist_static_allocas(function, blocks[0], None)?;

        let insts: Vec<_> = blocks.iter().flat_map(|&block| function.insts(block)).collect();
        let filter = |predicate: fn(Opcode) -> bool| -> Vec<_> {
            insts.iter().copied().filter(|&inst| predicate(function.opcode(inst))).collect()
        };
        let (calls, returns) = (filter(Opcode::is_call), filter(|opcode| opcode == Opcode::Ret));
        let has_dynamic_allocas = !filter(|opcode| opcode == Opcode::Alloca).is_empty();
        update_calls(function, &site, &calls)?;
        if let Some([normal, unwind]) = site.destinations {
            unwind::redirect_exceptions(function, &insts, tail, unwind)?;
            unwind::remove_edge(function, tail, unwind)?;
            replace_result(function, &site, &returns, tail, has_dynamic_allocas.then_some(blocks[0]))?;
            function.at_end(tail)?.located(metadata.call_location).br(normal)?;
        } else if site.flags.contains(Flags::MUSTTAIL) {
            // The callee's returns leave the caller, as the `ret` after the call did.
            function.erase_blocks(&[tail])?;
        } else {
            replace_result(function, &site, &returns, tail, has_dynamic_allocas.then_some(blocks[0]))?;
        }
        function.merge_into_predecessor(blocks[0])?;
        if returns.len() == 1 && function.contains(tail) {
            function.merge_into_predecessor(tail)?;
        }
        Ok(calls.into_iter().filter(|&inst| function.contains(inst)).collect())
    }
}

/// Replaces each `byval` argument in `site` with a copy in the caller's frame.
fn copy_byval_args(function: &mut Editor<'_>, site: &mut CallSite) -> Result<()> {
    for &ByvalArg { index, ty, align } in &site.byval_args {
        let layout = function.layout_of(ty).expect("a `byval` type has been checked to have a size");
        let align =
            align.filter(|align| align.bytes() > layout.preferred_align.bytes()).unwrap_or(layout.preferred_align);
        let copy = function.add_alloca(ty)?;
        let descriptor = InstDescriptor::new(Opcode::Alloca, function.type_of(copy))
            .with_properties(InstProperties::Alloca { allocated: ty, align: Some(align) });
        function.redefine(copy, descriptor, &[function.operands(copy).at(0)])?;
        let (original, pointer_type) = (site.args[index], function.type_of(site.args[index]));
        let mut builder = function.before(site.inst)?;
        builder.memcpy(copy, original, layout.store_size, Align::ONE)?;
        site.args[index] = builder.convert(copy, pointer_type)?;
    }
    Ok(())
}

/// Moves the fixed-size `alloca`s of `block` that follow `start` to the leading `alloca`s of the entry block.
fn hoist_static_allocas(function: &mut Editor<'_>, block: Block, start: Option<Inst>) -> Result<()> {
    let view = function.view();
    let is_static = |&inst: &Inst| {
        matches!(view.kind(inst), InstKind::Alloca { count: Value::Const(count), .. } if view.unsigned_value(count).is_some())
            && !view.flags(inst).contains(Flags::INALLOCA)
    };
    let allocas: Vec<_> =
        view.insts(block).skip_while(|&inst| start.is_some_and(|start| inst != start)).filter(is_static).collect();
    if allocas.is_empty() {
        return Ok(());
    }
    let next = view.insts(view.entry()).find(|inst| !is_static(inst)).expect("the entry block has a terminator");
    let first = view.insts_and_records(view.entry()).next().filter(|&first| !is_static(&first));
    allocas.into_iter().try_for_each(|alloca| function.move_before(alloca, first.unwrap_or(next)))
}

/// Gives the inlined `calls` the tail-call flags and the funclet that are valid at `site`.
fn update_calls(function: &mut Editor<'_>, site: &CallSite, calls: &[Inst]) -> Result<()> {
    // `tail` asserts that the call does not access the current frame, which now contains the caller's `alloca`s.
    let allows_tail = site.flags.intersects(Flags::TAIL | Flags::MUSTTAIL) && site.byval_args.is_empty();
    for &inst in calls {
        let flags = function.flags(inst);
        let keeps_musttail = (flags & site.flags).contains(Flags::MUSTTAIL);
        if flags.intersects(Flags::TAIL | Flags::MUSTTAIL) && !keeps_musttail {
            let tail = if allows_tail { Flags::TAIL } else { Flags::NONE };
            function.set_flags(inst, flags.without(Flags::TAIL | Flags::MUSTTAIL) | tail)?;
        }
        // Of the intrinsics, only those of the Objective-C run time become calls that need the bundle.
        let needs_bundle = |_: &Value| function.called_intrinsic(inst).is_none_or(|name| name.starts_with(b"objc."));
        if let Some(pad) = site.funclet.filter(needs_bundle) {
            function.edit_call(inst, |_, call| call.bundles.push((StringId::FUNCLET, vec![pad])))?;
        }
    }
    Ok(())
}

/// Turns the inlined `returns` into branches to `tail`, and replaces the call with the returned value.
///
/// If the inlined code allocates stack dynamically, `save_stack_in` is its entry block, and each return frees it.
fn replace_result(
    function: &mut Editor<'_>,
    site: &CallSite,
    returns: &[Inst],
    tail: Block,
    save_stack_in: Option<Block>,
) -> Result<()> {
    let stack_pointer = match save_stack_in {
        Some(entry) => {
            let address_space =
                if function.features().version < 18 { 0 } else { function.data_layout().alloca_address_space() };
            let pointer_type = function.pointer_to(Type::I8, address_space);
            Some(function.at_start(entry)?.intrinsic("stacksave", &[], pointer_type, ())?)
        }
        None => None,
    };
    let result_type = function.type_of(site.inst);
    let phi =
        if result_type == Type::VOID || returns.is_empty() { None } else { Some(function.add_phi(tail, result_type)?) };
    for &ret in returns {
        let (block, value) = (function.before(ret)?.block(), function.operands(ret).get(0));
        let mut builder = function.replace_terminator(block)?;
        if let Some(stack_pointer) = stack_pointer {
            builder.intrinsic("stackrestore", &[], Type::VOID, [stack_pointer])?;
        }
        builder.br(tail)?;
        if let Some((phi, value)) = phi.zip(value) {
            function.add_incoming(phi, value, block)?;
        }
    }
    match phi {
        Some(phi) => function.replace(site.inst, phi),
        None if result_type == Type::VOID => function.erase(site.inst),
        None => function.replace(site.inst, function.poison(result_type)),
    }
}
