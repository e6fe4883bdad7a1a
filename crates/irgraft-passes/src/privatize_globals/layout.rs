//! The memory layout of an instance, and the default instance.
//!
//! ```text
//! | header | pointer table | inline variables | initialized indirect variables | zeroed indirect variables |
//! |<-------- the default instance ----------->|
//! ```
//!
//! An *inline* variable is at a constant offset, and its symbol becomes an alias into the default instance. An
//! *indirect* variable is reached through the pointer table. In the default instance that points to the original
//! global, so the linker and the loader can still merge, override or copy it, and a large array stays in `.bss`.

use irgraft_ir::{
    Align, Builder, Const, Context, EditError, Field, Global, GlobalData, GlobalKind, Inst, Linkage, Metadata, Module,
    Node, NodeBuilder, NodeKind, StringId, Type, TypeKind, Value, dwarf,
};

use super::addressing::build_offset;
use super::classification::Classification;
use crate::PassError;

/// The limits on an inline variable, which occupies the file twice: in the default instance and in the template.
const MAX_INLINE_SIZE: u64 = 1 << 16;
const MAX_INLINE_ALIGNMENT: u64 = 64;

/// The limit on the total size of zeroed inline variables, which would otherwise take no space in the file.
const MAX_TOTAL_INLINE_ZEROED_SIZE: u64 = 1 << 19;

/// LLVM may assume this alignment of a variable that is larger than it and has no explicit one.
const LARGE_VARIABLE_ALIGNMENT: u64 = 16;

/// The pointer-sized fields at the start of an instance.
#[derive(Clone, Copy)]
pub(super) enum HeaderField {
    /// The result of `calloc`, which precedes the instance if that is over-aligned.
    Allocation,
    /// The most recently registered exit handler.
    ExitHandlers,
}

const HEADER_FIELD_COUNT: u64 = 2;

fn get_pointer_size(context: &Context) -> u64 {
    u64::from(context.data_layout().pointer_bits(0) / 8)
}

impl HeaderField {
    pub fn build_address(self, code: &mut Builder<'_, '_>, instance: Value) -> Result<Inst, EditError> {
        let offset = self as u64 * get_pointer_size(code);
        build_offset(code, instance, offset)
    }
}

/// A variable of which each instance has a copy.
pub(super) struct Member {
    pub global: Global,
    pub initializer: Const,
    /// The offset of the variable in an allocated instance.
    pub offset: u64,
    pub size: u64,
    pub align: Align,
    /// Whether the variable is inline and local, and only loads and stores use its address.
    pub is_unaliased: bool,
    region: Region,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Region {
    Inline,
    Initialized,
    Zeroed,
}

pub(super) struct InstanceLayout {
    /// The variables, in the order of their offsets.
    pub members: Vec<Member>,
    /// The indirect variables and the aliases, each with the offset of its entry in the pointer table.
    pub pointer_table: Vec<(Global, u64)>,
    /// The size and alignment of the part that the default instance has too.
    pub inline_size: u64,
    pub inline_align: Align,
    pub size: u64,
    pub align: Align,
}

impl Member {
    fn new(module: &Module, classification: &Classification, global: Global) -> Option<Self> {
        let data = module.global(global);
        let (initializer, layout) = (data.as_variable()?.initializer?, module.layout_of(data.value_type())?);
        let implicit_align = Align::new(LARGE_VARIABLE_ALIGNMENT).filter(|align| layout.size > align.bytes());
        let align = data.align.unwrap_or(layout.preferred_align.max(implicit_align.unwrap_or(Align::ONE)));
        let is_zeroed = module.is_zero(initializer);
        let is_inline = data.is_dso_local()
            && (data.linkage.is_local() || data.linkage == Linkage::External)
            && (data.comdat, data.dll_storage, data.partition) == (None, None, None)
            && data.attachments.iter().all(|&(kind, _)| kind == StringId::DBG)
            && layout.size <= MAX_INLINE_SIZE
            && align.bytes() <= MAX_INLINE_ALIGNMENT;
        let region = match () {
            () if is_inline => Region::Inline,
            () if is_zeroed => Region::Zeroed,
            () => Region::Initialized,
        };
        let is_direct = classification.accesses.get(&global).is_some_and(|accesses| accesses.has_only_direct_accesses);
        let is_unaliased = is_inline && is_direct && data.linkage.is_local();
        Some(Self { global, initializer, offset: 0, size: layout.size, align, is_unaliased, region })
    }

    pub fn is_inline(&self) -> bool {
        self.region == Region::Inline
    }

    pub fn is_zeroed_indirect(&self) -> bool {
        self.region == Region::Zeroed
    }

    /// Returns the offset after the variable. An empty variable takes a byte, so that its address is distinct.
    fn get_end(&self) -> u64 {
        self.offset + self.size.max(1)
    }
}

/// Returns a packed struct of `size` bytes that has each of `fields` at its offset, and zeros in between.
/// The fields must be in order. Also returns the index of each field in the struct.
pub(super) fn pack_fields(
    context: &Context,
    fields: impl IntoIterator<Item = (u64, Const)>,
    size: u64,
) -> (Const, Vec<i64>) {
    let (mut members, mut indices, mut end) = (Vec::new(), Vec::new(), 0);
    let padding = |length: u64| (length > 0).then(|| context.zero(context.array_type(Type::I8, length)));
    for (offset, value) in fields {
        members.extend(padding(offset - end));
        indices.push(members.len() as i64);
        members.push(value);
        end = offset + context.layout_of(context.const_type(value)).map_or(0, |layout| layout.size);
    }
    members.extend(padding(size - end));
    let types: Vec<_> = members.iter().map(|&member| context.const_type(member)).collect();
    (context.aggregate(context.intern_type(TypeKind::Struct { fields: &types, packed: true }), &members), indices)
}

impl InstanceLayout {
    /// Assigns an offset to each moved variable.
    ///
    /// # Errors
    /// If a variable has no size, or the instance does not fit in the address space.
    pub fn compute(module: &Module, classification: &Classification) -> Result<Self, PassError> {
        let new_member = |&global: &Global| {
            Member::new(module, classification, global)
                .ok_or_else(|| format!("the variable `{}` has no size", module.describe_global(global)))
        };
        let mut members = classification.moved.iter().map(new_member).collect::<Result<Vec<_>, _>>()?;
        // Small variables come first, where the offset fits in an instruction.
        members.sort_by_key(|member| member.size);
        let mut zeroed_size = 0;
        for member in members.iter_mut().filter(|member| member.is_inline() && module.is_zero(member.initializer)) {
            zeroed_size += member.size;
            if zeroed_size > MAX_TOTAL_INLINE_ZEROED_SIZE {
                (member.region, member.is_unaliased) = (Region::Zeroed, false);
            }
        }
        members.sort_by_key(|member| member.region);

        let pointer_size = get_pointer_size(module);
        let indirect = members.iter().filter(|member| !member.is_inline()).map(|member| member.global);
        let entry_offsets = (HEADER_FIELD_COUNT..).map(|index| index * pointer_size);
        let pointer_table: Vec<_> = indirect.chain(classification.aliases.iter().copied()).zip(entry_offsets).collect();

        let mut size = (HEADER_FIELD_COUNT + pointer_table.len() as u64) * pointer_size;
        let mut align = Align::new(pointer_size).unwrap_or(Align::ONE);
        let (mut inline_size, mut inline_align) = (size, align);
        let max_size = u64::MAX >> (65 - module.data_layout().pointer_bits(0).clamp(8, 64));
        for member in &mut members {
            let fits = |offset: &u64| offset.checked_add(member.size).is_some_and(|end| end < max_size);
            member.offset = member.align.round_up(size).filter(fits).ok_or_else(|| {
                format!("with `{}`, an instance exceeds {max_size} bytes", module.describe_global(member.global))
            })?;
            (size, align) = (member.get_end(), align.max(member.align));
            if member.is_inline() {
                (inline_size, inline_align) = (size, align);
            }
        }
        Ok(Self { members, pointer_table, inline_size, inline_align, size, align })
    }

    /// Adds the default instance, turns the inline variables into aliases of its fields, and returns its address.
    pub fn add_default_instance(&self, module: &mut Module, prefix: &str) -> Result<Const, EditError> {
        let pointer = module.byte_pointer();
        let inline = self.members.iter().take_while(|member| member.is_inline());
        let entries =
            self.pointer_table.iter().map(|&(global, offset)| (offset, module.const_pointer_cast(global, pointer)));
        let fields = entries.chain(inline.clone().map(|member| (member.offset, member.initializer)));
        let (value, indices) = pack_fields(module, fields, self.inline_size);

        // Only an alias into a private variable gets a symbol size of its own.
        let mut data = GlobalData::variable(module, format!("irgraft.{prefix}.default"), value);
        (data.linkage, data.align) = (Linkage::Private, Some(self.inline_align));
        let instance = module.add_global(data)?;
        for (member, &index) in inline.zip(&indices[self.pointer_table.len()..]) {
            let address = module.const_gep(module.const_type(value), instance, &[0, index])?;
            let data = module.global_mut(member.global);
            (data.kind, data.align) = (GlobalKind::Alias(address), None);
            let attachments = std::mem::take(&mut data.attachments);
            attachments.iter().for_each(|&(_, node)| offset_debug_location(module, node, member.offset));
            module.global_mut(instance).attachments.extend(attachments);
        }
        Ok(module.const_pointer_cast(instance, pointer))
    }
}

/// Adds `offset` to the address in `node`, a `DIGlobalVariableExpression`.
fn offset_debug_location(module: &mut Module, node: Node, offset: u64) {
    let view = module.node(node);
    if view.kind() != NodeKind::GlobalVariableExpression {
        return;
    }
    let mut expression = NodeBuilder::new(NodeKind::Expression);
    let old_operations = view.follow(Field::Expr).into_iter().flat_map(|old| old.elements());
    for operation in [dwarf::op::plus_uconst, offset].map(Metadata::Int).into_iter().chain(old_operations) {
        expression.push(operation);
    }
    let mut contents = view.to_builder();
    contents.set(Field::Expr, module.add_node(&expression));
    module.replace_node(node, &contents);
}
