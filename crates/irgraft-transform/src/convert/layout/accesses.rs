//! Instructions that depend on the layout of a type.

use irgraft_ir::{
    Access, Align, Builder, Context, Editor, Flags, Inst, InstDescriptor, InstKind, InstProperties, Opcode, Type,
    TypeKind, Value,
};

use super::LayoutChange;
use crate::convert::report::Findings;
use crate::convert::values::{build_aggregate, member_count};
use crate::error::{Result, invalid};

/// The part of a split load or store that accesses one member.
#[derive(Clone, Copy)]
struct MemberAccess {
    base: Value,
    offset: u64,
    base_align: Align,
    flags: Flags,
    depth: u32,
}

impl MemberAccess {
    fn build_address(self, builder: &mut Builder<'_, '_>) -> Result<(Value, Access)> {
        let align = Align::new(1 << self.offset.trailing_zeros().min(self.base_align.log2()));
        let address =
            if self.offset == 0 { self.base } else { builder.gep(Type::I8, self.base, [self.offset])?.into() };
        Ok((address, Access::plain(align)))
    }
}

/// Rejects an aggregate of scalable vectors in memory, if the version of `context` cannot give it a size.
#[inline]
fn check_scalable_aggregate(context: &Context, ty: Type, findings: &mut Findings) {
    let (first_version, member) = match context.type_kind(ty) {
        TypeKind::Struct { fields: &[member, ..], .. } => (17, member),
        TypeKind::Array { element, .. } => (18, element),
        _ => return,
    };
    if let TypeKind::Vector { scalable: true, .. } = context.type_kind(member) {
        findings.require(
            context.features().version,
            first_version,
            format_args!("the type `{}` in memory", context.display_type(ty)),
        );
    }
}

impl LayoutChange {
    /// Makes the `alloca`, `load`, `store` or `getelementptr` `inst` independent of the change of layout.
    #[inline]
    pub fn convert_inst(&self, editor: &mut Editor<'_>, inst: Inst, findings: &mut Findings) -> Result<()> {
        let descriptor = editor.descriptor(inst);
        let accessed_type = match descriptor.properties {
            InstProperties::Alloca { allocated: ty, .. } | InstProperties::Gep(ty) => ty,
            _ if descriptor.opcode == Opcode::Store => editor.type_of(editor.operands(inst).at(0)),
            _ => descriptor.ty,
        };
        check_scalable_aggregate(editor, accessed_type, findings);
        if self.changes.contains_key(&accessed_type) {
            self.convert_access(editor, inst, accessed_type)
        } else {
            Ok(())
        }
    }

    fn convert_access(&self, editor: &mut Editor<'_>, inst: Inst, accessed_type: Type) -> Result<()> {
        let (change, InstDescriptor { opcode, ty, flags, .. }) =
            (&self.changes[&accessed_type], editor.descriptor(inst));
        let (old, mut operands) = (change.old.whole, editor.operands(inst).collect::<Vec<_>>());
        let properties = match editor.kind(inst) {
            InstKind::Alloca { align, .. } => {
                InstProperties::Alloca { allocated: change.memory_type, align: align.or(Some(old.preferred_align)) }
            }
            InstKind::Load { address, access } | InstKind::Store { address, access, .. } => {
                let base_align = access.align.unwrap_or(old.align);
                if self.needs_splitting(editor, accessed_type) {
                    let whole = MemberAccess { base: address, offset: 0, base_align, flags, depth: 0 };
                    if opcode == Opcode::Store {
                        self.store_members(&mut editor.before(inst)?, whole, operands[0])?;
                        return editor.erase(inst);
                    }
                    let value = self.load_members(&mut editor.before(inst)?, whole, ty)?;
                    return editor.replace(inst, value);
                }
                InstProperties::Access(Access { align: Some(base_align), ..access })
            }
            _ => {
                let indices = operands[1..]
                    .iter_mut()
                    .map(|index| if let Value::Const(index) = index { Some(index) } else { None });
                self.convert_indices(editor, accessed_type, indices);
                InstProperties::Gep(change.memory_type)
            }
        };
        editor.redefine(inst, InstDescriptor { opcode, ty, flags, properties }, &operands)
    }

    fn needs_splitting(&self, context: &Context, ty: Type) -> bool {
        self.memory_type(ty) != ty && matches!(context.type_kind(ty), TypeKind::Struct { .. } | TypeKind::Array { .. })
    }

    /// Returns the access to member `index` of the aggregate of type `ty` that `whole` accesses.
    fn locate_member(&self, whole: MemberAccess, ty: Type, index: u32, count: u32) -> Result<MemberAccess> {
        if whole.depth == irgraft_ir::limits::MAX_NESTING_DEPTH {
            return invalid!("an aggregate whose layout changes nests more than {} levels deep", whole.depth);
        }
        let old = &self.changes[&ty].old;
        let offset = old
            .fields
            .as_ref()
            .map_or(old.whole.size / u64::from(count) * u64::from(index), |fields| fields.offsets[index as usize]);
        Ok(MemberAccess { offset: whole.offset + offset, depth: whole.depth + 1, ..whole })
    }

    fn load_members(&self, builder: &mut Builder<'_, '_>, whole: MemberAccess, ty: Type) -> Result<Value> {
        if !self.needs_splitting(builder, ty) {
            let (address, access) = whole.build_address(builder)?;
            return builder.load_with(ty, address, access, whole.flags).map(Value::Inst);
        }
        let count = member_count(builder, ty)?;
        build_aggregate(builder, ty, |builder, index, member_type| {
            self.load_members(builder, self.locate_member(whole, ty, index, count)?, member_type)
        })
    }

    fn store_members(&self, builder: &mut Builder<'_, '_>, whole: MemberAccess, value: Value) -> Result<()> {
        let ty = builder.type_of(value);
        if !self.needs_splitting(builder, ty) {
            let (address, access) = whole.build_address(builder)?;
            return builder.store_with(value, address, access, whole.flags).map(drop);
        }
        let count = member_count(builder, ty)?;
        (0..count).try_for_each(|index| {
            let member = builder.extract_value(value, &[index])?;
            self.store_members(builder, self.locate_member(whole, ty, index, count)?, member.into())
        })
    }
}
