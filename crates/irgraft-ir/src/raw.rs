//! Unchecked construction, for the readers and for transformations that rebuild bodies. `irgraft` does not export it.
//!
//! The caller must maintain these structural invariants:
//! - each instruction has the properties of its opcode, and the operands that [`InstDescriptor`] lists, with blocks as
//!   branch targets and constants as switch cases;
//! - every reserved instruction, block, global and node is defined, and every block address is resolved;
//! - a function's value type is a function type, and its body has that type's parameters and at least one block;
//! - no two values of one function have the same name;
//! - types and constants nest no deeper than [`MAX_NESTING_DEPTH`](crate::limits::MAX_NESTING_DEPTH);
//! - every id belongs to the module that it is stored in.
//!
//! Type checking is left to the verifier.

use std::sync::OnceLock;

use crate::body::Body;
use crate::list::NONE;
use crate::metadata::Position;
use crate::types::TypeData;
use crate::{
    ArgList, Block, Const, ConstKind, Context, Function, Global, GlobalData, Inst, InstDescriptor, Module, Node,
    NodeBuilder, NodeKind, PlainLocation, StringId, StructName, Type, Value, VersionFeatures,
};

pub use crate::body::PackedDescriptor;
pub use crate::edit::retype::*;
pub use crate::edit::unchecked::*;
pub use crate::spelling::{spell_name, spell_string, spell_type, spell_type_kind};

/// Builds one body after another, reusing its memory.
#[derive(Default)]
pub struct BodyWriter(Body);

/// A finished body, for [`set_body`].
pub struct FinishedBody(Box<Body>);

impl BodyWriter {
    /// Starts a body with the parameter types `params`.
    pub fn begin(&mut self, context: &Context, params: &[Type]) {
        self.0.restart(context.id, params);
    }

    /// Returns a read-only view of the incomplete body.
    #[inline]
    pub fn function<'a>(&'a self, context: &'a Context, id: Global) -> Function<'a> {
        Function { context, body: &self.0, id }
    }

    /// Allocates a block, without inserting it into the function.
    #[inline]
    pub fn new_block(&mut self) -> Block {
        self.0.new_block()
    }

    /// Appends `block` to the function.
    #[inline]
    pub fn append_block(&mut self, block: Block) {
        self.0.insert_block(block, NONE);
    }

    /// Allocates an instruction of type `ty`, which may be used before it is [appended](Self::append).
    #[inline]
    pub fn reserve(&mut self, ty: Type) -> Inst {
        self.0.reserve_inst(ty)
    }

    /// Packs the `descriptor` of the next instruction that is [appended](Self::append). Where its opcode is known, this
    /// inlines to a few instructions.
    #[inline(always)]
    pub fn pack(&mut self, descriptor: InstDescriptor<'_>) -> PackedDescriptor {
        self.0.pack_descriptor(self.0.insts.len() as u32, descriptor)
    }

    /// Appends an instruction to `block`. It is `reserved` if that is given, and otherwise a new one.
    #[inline(always)]
    pub fn append(
        &mut self,
        block: Block,
        descriptor: PackedDescriptor,
        operands: &[Value],
        reserved: Option<Inst>,
    ) -> Inst {
        let Some(inst) = reserved else { return self.0.append_inst(block.index, descriptor, operands) };
        self.0.define_packed_inst(inst, descriptor, operands);
        self.0.insert_inst(inst.index, block.index, NONE);
        inst
    }

    /// Moves `inst` before `next`. Bitcode stores debug records after the instruction that they precede.
    #[inline]
    pub fn move_before(&mut self, inst: Inst, next: Inst) {
        self.0.unlink_inst(inst.index);
        self.0.insert_inst(inst.index, self.0.insts[next.index()].block, next.index);
    }

    /// Sets an operand that was not known when `inst` was defined.
    pub fn set_operand(&mut self, inst: Inst, operand: usize, value: Value) {
        self.0.set_operand(inst.index, operand, value);
    }

    /// Creates a `!DIArgList` of constants, instructions and parameters.
    pub fn arg_list(&mut self, values: &[Value]) -> ArgList {
        self.0.new_arg_list(values)
    }

    /// Attaches metadata. The kind [`StringId::DBG`] sets the location.
    #[inline]
    pub fn attach(&mut self, inst: Inst, kind: StringId, node: Node) {
        self.0.attach(inst.index, kind, node);
    }

    /// Names an instruction, parameter or block.
    #[inline]
    pub fn set_name(&mut self, value: Value, name: &[u8]) {
        self.0.store_name(value, name);
    }

    /// Returns the finished body, with little spare capacity.
    pub fn finish(&mut self) -> FinishedBody {
        // Copying a large body would double its peak memory.
        const MAX_COPIED_INST_COUNT: usize = 1 << 16;
        FinishedBody(Box::new(if self.0.insts.len() < MAX_COPIED_INST_COUNT {
            self.0.clone_compact()
        } else {
            std::mem::take(&mut self.0)
        }))
    }
}

/// Returns a body with one empty block for a function of type `signature`, with capacity for a thunk.
pub fn new_empty_body(context: &Context, signature: Type) -> FinishedBody {
    let params = context.signature(signature).map_or(&[][..], |signature| signature.params);
    FinishedBody(Box::new(Body::with_entry_block(context.id, params)))
}

/// Sets the body of `function`.
pub fn set_body(module: &mut Module, function: Global, body: FinishedBody) {
    module.swap_body(function, Some(body.0));
}

/// The bodies that [`take_bodies`] has taken from a module, indexed by global.
#[derive(Default)]
pub struct TakenBodies(pub(crate) Vec<Option<Box<Body>>>);

/// Takes the unedited bodies of `module` for [`Importer::with_bodies`](crate::Importer::with_bodies). Each function
/// keeps a body with no blocks, so it is still a definition.
pub fn take_bodies(module: &mut Module) -> TakenBodies {
    TakenBodies(module.bodies.iter_mut().map(|body| body.as_mut().map(std::mem::take)).collect())
}

/// Creates an unresolved `blockaddress` of type `ty` in `function`. Create at most one for each block.
pub fn new_block_address(context: &Context, function: Global, ty: Type) -> Const {
    context.constant(ty, ConstKind::BlockAddress(context.new_block_address(function)))
}

/// Resolves `address` to `block`, once `function` has its body. Call this in a deterministic order.
pub fn resolve_block_address(module: &mut Module, address: Const, function: Global, block: Block) {
    if let (ConstKind::BlockAddress(id), Some(Some(body))) =
        (module.context.const_kind(address), module.bodies.get_mut(function.index()))
    {
        module.context.resolve_block_address(id, function, block);
        body.addresses.push((block.index, address));
    }
}

/// Sets the version features. `typed_pointers` must not change once a pointer type exists.
pub fn set_features(module: &mut Module, features: VersionFeatures) {
    module.context.features = features;
}

/// Creates an opaque named struct, without [appending](append_struct) it to the module's list.
pub fn new_struct(context: &Context, name: StructName) -> Type {
    Type::new(context.types.push_distinct(TypeData::Named { name, body: OnceLock::new() }), context.id)
}

/// Sets the fields of the named struct `ty`, if it is opaque.
pub fn set_struct_body(context: &Context, ty: Type, fields: &[Type], packed: bool) {
    if let TypeData::Named { body, .. } = context.type_data(ty) {
        body.get_or_init(|| (fields.into(), packed));
    }
}

/// Appends `ty` to [`Context::named_structs`]. If its name is taken, it gets a numeric suffix.
pub fn append_struct(module: &mut Module, ty: Type) {
    module.context.append_struct(ty);
}

/// Appends a global to the module. If its name is taken, it gets a numeric suffix.
pub fn add_global(module: &mut Module, data: GlobalData) -> Global {
    let global = module.context.allocate_global(data);
    module.context.insert_global(global);
    global
}

/// Reserves capacity for `count` more globals.
pub fn reserve_globals(module: &mut Module, count: usize) {
    let context = &mut module.context;
    // Doubling would leave most of a large allocation unused.
    context.globals.reserve_exact(count + count / 8);
    context.global_links.reserve(count);
    context.global_names.reserve(count);
}

/// Replaces the properties and the value type of `global` by `data`, keeping its name and address space.
pub fn replace_global_data(module: &mut Module, global: Global, data: GlobalData) {
    let GlobalData { name, address_space, .. } = *module.global(global);
    *module.global_mut(global) = module.with_pointer_type(GlobalData { name, address_space, ..data });
}

/// Adds a global through a shared reference. Call [`commit_pending_globals`] before modifying the module.
pub fn add_pending_global(context: &Context, data: GlobalData, order_key: u64) -> Global {
    context.add_pending_global(data, order_key)
}

/// Lowers the order key of the pending `global` to `order_key`, if that is smaller.
pub fn share_pending_global(context: &Context, global: Global, order_key: u64) {
    context.share_pending_global(global, order_key);
}

/// Appends the pending globals to the module, sorted by order key, and makes their names unique.
pub fn commit_pending_globals(module: &mut Module) {
    module.context.commit_pending_globals();
}

/// Moves all interned items to plain vectors, where lookups are faster.
pub fn freeze_interners(module: &mut Module) {
    module.context.freeze_interners();
}

/// Returns the id of the reader's node `number`, which must be below [`MAX_ITEM_COUNT`](crate::limits::MAX_ITEM_COUNT).
///
/// The reader chooses the numbers, and should keep them dense. The node cannot be read before [`set_nodes`].
#[inline]
pub fn numbered_node(context: &Context, number: u32) -> Node {
    Node::new(number, context.id)
}

/// Returns the number that `node` had in the input, if the reader kept the numbers.
#[inline]
pub fn kept_number(context: &Context, node: Node) -> Option<u32> {
    ((node.index as usize) < kept_numbers(context)).then_some(node.index)
}

/// Returns an exclusive upper bound on any [kept number](kept_number).
#[inline]
pub fn kept_numbers(context: &Context) -> usize {
    if context.nodes.keeps_numbers { context.nodes.positions.len() } else { 0 }
}

/// The numbered nodes that one thread has read.
#[derive(Default)]
pub struct NodeChunk {
    words: Vec<u32>,
    /// The number of each node, and its offset in `words`.
    starts: Vec<(u32, u32)>,
    /// The kind of each node, so that [`set_nodes`] need not load `words` into the cache again.
    kinds: Vec<u8>,
    /// An exclusive upper bound on the numbers.
    number_bound: u32,
}

impl NodeChunk {
    #[inline(always)]
    fn start_node(&mut self, node: Node, kind: u8) {
        self.starts.push((node.index, self.words.len() as u32));
        self.kinds.push(kind);
        self.number_bound = self.number_bound.max(node.index + 1);
    }

    /// Defines the [numbered](numbered_node) `node`.
    #[inline]
    pub fn push(&mut self, context: &Context, node: Node, contents: &NodeBuilder) {
        self.start_node(node, contents.kind() as u8);
        context.nodes.encode(contents, |word| self.words.push(word));
    }

    /// Defines the numbered `node` as `location`.
    #[inline(always)]
    pub fn push_location(&mut self, node: Node, location: PlainLocation) {
        self.start_node(node, NodeKind::Location as u8);
        let ((words, len), start) = (location.encode(), self.words.len());
        // A copy of constant size needs no call.
        self.words.extend_from_slice(&words);
        self.words.truncate(start + len);
    }

    /// Defines the numbered `node` by its encoded `words`.
    #[inline]
    pub(crate) fn push_encoded(&mut self, node: Node, words: &[u32]) {
        self.start_node(node, words[0] as u8);
        self.words.extend_from_slice(words);
    }

    /// Releases the spare capacity.
    pub fn shrink_to_fit(&mut self) {
        self.kinds.shrink_to_fit();
        self.words.shrink_to_fit();
        self.starts.shrink_to_fit();
    }

    /// Returns the number of nodes.
    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// Returns whether the chunk has no nodes.
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }
}

/// Moves numbered nodes into `module` without copying them. With `keep_numbers`, text output reuses their numbers.
///
/// # Errors
/// The number of a node that is defined twice.
pub fn set_nodes(module: &mut Module, chunks: Vec<NodeChunk>, keep_numbers: bool) -> Result<(), u32> {
    let store = &mut module.context.nodes;
    let count = chunks.iter().map(|chunk| chunk.number_bound as usize).max().unwrap_or(0);
    store.positions.resize(count.max(store.positions.len()), Position::default());
    store.keeps_numbers = keep_numbers;
    for NodeChunk { words, starts, kinds, .. } in chunks {
        for ((number, offset), kind) in starts.into_iter().zip(kinds) {
            let position = Position::new(store.chunks.len(), offset as usize, kind);
            if std::mem::replace(&mut store.positions[number as usize], position).is_some() {
                return Err(number);
            }
        }
        store.chunks.push(words);
    }
    // Nodes that are replaced later go here, so that no large chunk has to grow.
    store.chunks.push(Vec::new());
    module.context.freeze_interners();
    Ok(())
}
