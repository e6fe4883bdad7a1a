//! The handle through which a function body is edited.

use std::ops::{Deref, Range};
use std::vec;

use bstr::BStr;

use super::declarations::PendingDeclarations;
use super::error::{EditError, Result};
use super::funclets::Funclets;
use crate::body::Body;
use crate::prefetch::prefetch_functions;
use crate::{
    AttrKind, Block, Call, Context, DominatorTree, Flags, Function, Global, GlobalData, Inst, InstDescriptor, InstKind,
    Module, Node, Opcode, Operands, Param, Signature, SourceLocation, Type, Use, Value, parallel,
};

pub(super) enum ContextAccess<'m> {
    Exclusive(&'m mut Context),
    /// Other threads are editing other functions. The number is the order key of the next global that is added.
    Shared(&'m Context, u64, &'m PendingDeclarations),
}

/// Edits the body of one function. Dereferences to the module's [`Context`].
///
/// The common [`Function`] queries are repeated here, and [`view`](Self::view) provides the rest. Blocks,
/// instructions and users are returned as snapshots, so the function can be edited during iteration.
///
/// ```
/// # use irgraft::prelude::*;
/// let mut module = irgraft::parse("define i32 @f(i32 %x) { %y = add i32 %x, 0  ret i32 %y }")?;
/// let mut function = module.edit(module.definitions()[0])?;
/// let add = function.all_insts().next().unwrap();
/// assert!(matches!(function.erase(add), Err(EditError::StillUsed { .. })));
///
/// function.replace_all_uses_with(add, function.param(0).unwrap())?;
/// function.erase(add)?;
/// assert_eq!(function.all_insts().len(), 1);
/// # Ok::<(), PassError>(())
/// ```
pub struct Editor<'m> {
    pub(super) context: ContextAccess<'m>,
    pub(super) body: &'m mut Body,
    pub(super) id: Global,
    pub(super) funclets: Option<Funclets>,
}

impl Deref for Editor<'_> {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        match &self.context {
            ContextAccess::Exclusive(context) => context,
            ContextAccess::Shared(context, ..) => context,
        }
    }
}

impl Module {
    /// Returns an editor for the function definition `id`.
    ///
    /// # Errors
    /// If `id` has no body, has been erased, or belongs to another module.
    pub fn edit(&mut self, id: Global) -> Result<Editor<'_>> {
        self.check_global(id)?;
        self.global_uses.mark_changed(id);
        match self.bodies.get_mut(id.index()) {
            Some(Some(body)) => Ok(Editor::new(ContextAccess::Exclusive(&mut self.context), body, id)),
            _ => Err(EditError::NoBody { name: self.context.describe_global(id) }),
        }
    }

    /// Runs `work` on every function definition in parallel, and returns the results in module order.
    pub fn map_functions<'m, T: Send>(&'m self, work: impl Fn(Function<'m>) -> T + Sync + Send) -> Vec<T> {
        let functions = Vec::from_iter(self.functions());
        let map_batch = |indices: Range<usize>| parallel::walk_functions(&functions[indices]).map(&work).collect();
        parallel::concat(parallel::map_ranges(
            functions.len(),
            parallel::get_function_batch_len(functions.len()),
            map_batch,
        ))
    }

    /// Runs `edit` on every function definition in parallel, and returns the results in module order.
    ///
    /// The result does not depend on the thread count: new globals are named and ordered by the first function that
    /// requested them.
    ///
    /// ```
    /// # use irgraft::prelude::*;
    /// let mut module = irgraft::parse("define void @f() { ret void }  define void @g() { ret void }")?;
    /// let puts = module.declare("puts", "i32 (ptr)")?;
    /// let calls = module.edit_functions(|function| {
    ///     let name = function.name_as_c_string();
    ///     function.at_entry().call(puts, [name])
    /// })?;
    /// assert_eq!(calls.len(), 2);
    /// irgraft::verify(&module)?;
    /// # Ok::<(), PassError>(())
    /// ```
    ///
    /// # Errors
    /// The error of the first function, in module order, whose edit failed. All other functions are still edited.
    pub fn edit_functions<T: Send, E: Send>(
        &mut self,
        edit: impl Fn(&mut Editor<'_>) -> std::result::Result<T, E> + Sync + Send,
    ) -> std::result::Result<Vec<T>, E> {
        let mut bodies: Vec<_> = self.bodies.iter_mut().map(Option::as_deref_mut).collect();
        let (context, declarations) = (&self.context, PendingDeclarations::default());
        let mut work: Vec<_> =
            context.globals().filter_map(|id| Some((id, bodies.get_mut(id.index())?.take()?))).collect();
        work.iter().for_each(|&(id, _)| self.global_uses.mark_changed(id));
        let batch_len = parallel::get_function_batch_len(work.len());
        let edit_batch = |(batch_index, batch): (usize, &mut [(Global, &mut Body)])| {
            let len = batch.len();
            let edit_one = |index: usize| {
                prefetch_functions(context, |distance| batch.get(index + distance).map(|(id, body)| (*id, &**body)));
                let ((id, body), order_key) = (&mut batch[index], ((batch_index * batch_len + index) as u64) << 32);
                edit(&mut Editor::new(ContextAccess::Shared(context, order_key, &declarations), body, *id))
            };
            (0..len).map(edit_one).collect()
        };
        let results =
            parallel::concat(parallel::map_in_order(work.chunks_mut(batch_len).enumerate().collect(), edit_batch));
        self.context.commit_pending_globals();
        declarations.merge_duplicates(self);
        results.into_iter().collect()
    }
}

macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $ty:ty),*) -> $result:ty;)*) => {$(
        #[doc = concat!("See [`Function::", stringify!($name), "`].")]
        #[inline]
        #[track_caller]
        pub fn $name(&self, $($argument: $ty),*) -> $result {
            self.view().$name($($argument),*)
        }
    )*};
}

macro_rules! snapshots {
    ($(fn $name:ident($($argument:ident: $ty:ty),*) -> $item:ty;)*) => {$(
        #[doc = concat!("Returns a snapshot of [`Function::", stringify!($name), "`].")]
        #[track_caller]
        pub fn $name(&self, $($argument: $ty),*) -> vec::IntoIter<$item> {
            let mut items = Vec::new();
            self.view().$name($($argument),*).for_each(|item| items.push(item));
            items.into_iter()
        }
    )*};
}

/// Queries.
impl<'m> Editor<'m> {
    fn new(context: ContextAccess<'m>, body: &'m mut Body, id: Global) -> Self {
        Self { context, body, id, funclets: None }
    }

    /// Returns a read-only view of the function's current state.
    #[inline]
    pub fn view(&self) -> Function<'_> {
        Function { context: self, body: self.body, id: self.id }
    }

    forward! {
        fn id() -> Global;
        fn name() -> &BStr;
        fn data() -> &GlobalData;
        fn function_signature() -> Signature<'_>;
        fn subprogram() -> Option<Node>;
        fn has_attribute(kind: AttrKind) -> bool;
        fn dominators() -> DominatorTree;
        fn post_dominators() -> DominatorTree;
        fn find_local(name: impl AsRef<[u8]>) -> Option<Value>;
        fn param(index: usize) -> Option<Param>;
        fn entry() -> Block;
        fn terminator(block: Block) -> Option<Inst>;
        fn first_non_phi(block: Block) -> Option<Inst>;
        fn opcode(inst: Inst) -> Opcode;
        fn flags(inst: Inst) -> Flags;
        fn descriptor(inst: Inst) -> InstDescriptor<'_>;
        fn kind(inst: Inst) -> InstKind<'_>;
        fn as_call(inst: Inst) -> Option<Call<'_>>;
        fn is_call_with(inst: Inst, kind: AttrKind) -> bool;
        fn called_intrinsic(inst: Inst) -> Option<&BStr>;
        fn incoming_value(phi: Inst, block: Block) -> Option<Value>;
        fn attachment(inst: Inst, name: &str) -> Option<Node>;
        fn operands(inst: Inst) -> Operands<'_>;
        fn block_of(inst: Inst) -> Option<Block>;
        fn next_inst(inst: Inst) -> Option<Inst>;
        fn previous_inst(inst: Inst) -> Option<Inst>;
        fn location(inst: Inst) -> Option<Node>;
        fn source_location(inst: Inst) -> Option<SourceLocation<'_>>;
        fn contains(value: impl Into<Value>) -> bool;
        fn type_of(value: impl Into<Value>) -> Type;
        fn name_of(value: impl Into<Value>) -> Option<&BStr>;
        fn describe(value: impl Into<Value>) -> String;
        fn is_used(value: impl Into<Value>) -> bool;
    }

    snapshots! {
        fn params() -> Param;
        fn blocks() -> Block;
        fn depth_first() -> Block;
        fn post_order() -> Block;
        fn reverse_post_order() -> Block;
        fn all_insts() -> Inst;
        fn insts(block: Block) -> Inst;
        fn insts_and_records(block: Block) -> Inst;
        fn phis(block: Block) -> Inst;
        fn successors(block: Block) -> Block;
        fn predecessors(block: Block) -> Block;
        fn uses(value: impl Into<Value>) -> Use;
        fn users(value: impl Into<Value>) -> Inst;
        fn debug_users(value: Value) -> Inst;
    }

    /// Rejects a `value` that belongs to another function or has been erased.
    #[inline(always)]
    pub(super) fn check(&self, value: impl Into<Value>) -> Result<Value> {
        self.view().check_value(value)
    }

    /// Rejects a `value` that fails [`check`](Self::check) or does not have type `expected`.
    #[inline]
    pub(super) fn check_type(&self, value: impl Into<Value>, expected: Type) -> Result<Value> {
        let value = self.check(value)?;
        if self.type_of(value) == expected {
            return Ok(value);
        }
        Err(self.wrong_type(value, format!("`{}`", self.display_type(expected))))
    }

    #[cold]
    pub(super) fn wrong_type(&self, value: Value, expected: impl Into<String>) -> EditError {
        let found = self.display_type(self.type_of(value)).to_string();
        EditError::WrongType { value: self.describe(value), found, expected: expected.into() }
    }
}
