//! Changes the data layout to the target's, while every object keeps its size, offsets and alignment.
//!
//! A type that the new layout would lay out differently gets a *memory type*: a packed struct with explicit padding,
//! or an array of those. Allocas, variables, `getelementptr` and attributes use the memory type. SSA values keep the
//! original type, which determines how they are passed, and are loaded and stored member by member.

mod accesses;
mod specs;

use std::sync::Arc;

use irgraft_ir::{
    Const, ConstKind, Context, DataLayout, Global, LlvmVersion, Module, StringId, StructLayout, Type, TypeKind,
    TypeLayout, raw,
};
use rustc_hash::FxHashMap;

use super::report::Findings;
use crate::error::{Result, invalid};

/// Returns whether LLVM `version` has another layout string for the target of `module`.
pub fn changes_for(module: &Module, version: LlvmVersion) -> bool {
    let text = module.data_layout().text();
    specs::convert_layout_string(text, module.target(), version) != text
}

/// A type as the source version lays it out.
#[derive(Clone)]
struct OldLayout {
    whole: TypeLayout,
    fields: Option<Arc<StructLayout>>,
}

struct TypeChange {
    old: OldLayout,
    memory_type: Type,
    /// For each field, its index in the memory type. Empty unless padding was inserted.
    field_indices: Vec<u32>,
}

/// The types whose layout differs between the source and the target.
#[derive(Default)]
pub struct LayoutChange {
    changes: FxHashMap<Type, TypeChange>,
}

impl LayoutChange {
    /// Gives `module` the layout of its version, and returns the differences from its previous layout.
    pub fn apply(module: &mut Module, findings: &mut Findings) -> Self {
        let (mut change, version) = (Self::default(), module.features().version);
        let text = specs::convert_layout_string(module.data_layout().text(), module.target(), version);
        for spec in text.split(|&byte| byte == b'-').map(bstr::BStr::new) {
            match &**spec {
                [b'p', b'a'..=b'z', ..] => {
                    findings.require(version, 22, format_args!("the data layout specification `{spec}`"))
                }
                _ if spec.contains(&b'(') => {
                    findings.require(version, 22, format_args!("the data layout specification `{spec}`"))
                }
                b"ve" => findings.require(version, 23, "the data layout specification `ve`"),
                _ => {}
            }
        }
        let Some(layout) = DataLayout::parse(&text).ok().filter(|_| text != module.data_layout().text()) else {
            return change;
        };
        let get_layout = |ty| Some((ty, OldLayout { whole: module.layout_of(ty)?, fields: module.struct_layout(ty) }));
        let mut pending: FxHashMap<_, _> = raw::all_types(module).filter_map(get_layout).collect();
        let mut worklist: Vec<_> = raw::all_types(module).map(|ty| (ty, None)).collect();
        module.set_data_layout(layout);
        // In post-order, since named structs nest to any depth.
        while let Some((ty, old)) = worklist.pop() {
            if let Some(old) = old {
                findings.check(change.add_type(module, ty, old));
            } else if let Some(old) = pending.remove(&ty) {
                worklist.push((ty, Some(old)));
                worklist.extend(module.subtypes(ty).map(|member| (member, None)));
            }
        }
        change
    }

    /// Returns the type that has, in the new layout, the size and offsets that `ty` had in the old one.
    #[inline]
    pub fn memory_type(&self, ty: Type) -> Type {
        self.changes.get(&ty).map_or(ty, |change| change.memory_type)
    }

    /// Returns the old size and alignment of `ty`, if its layout changed.
    #[inline]
    pub fn changed_layout(&self, ty: Type) -> Option<TypeLayout> {
        self.changes.get(&ty).map(|change| change.old.whole)
    }

    /// Records how `ty` changed. Its members must have been added.
    fn add_type(&mut self, context: &Context, ty: Type, old: OldLayout) -> Result<()> {
        let (mut field_indices, new) = (Vec::new(), context.layout_of(ty));
        let memory_type = match (context.type_kind(ty), &old.fields) {
            (TypeKind::Array { element, len }, _) => context.array_type(self.memory_type(element), len),
            (TypeKind::Struct { fields, packed }, Some(old)) => {
                self.lay_out_struct(context, ty, (fields, packed), old, &mut field_indices)
            }
            _ if new.is_some_and(|new| new.size == old.whole.size) => ty,
            (TypeKind::Int(_), _) => context.array_type(Type::I8, old.whole.size),
            _ => {
                return invalid!(
                    "the type `{}` has another size in the data layout of the target version",
                    context.display_type(ty)
                );
            }
        };
        if memory_type != ty || new != Some(old.whole) {
            self.changes.insert(ty, TypeChange { old, memory_type, field_indices });
        }
        Ok(())
    }

    /// Returns the memory type of the struct `ty`, and fills `field_indices` if it has padding.
    fn lay_out_struct(
        &self,
        context: &Context,
        ty: Type,
        (fields, mut packed): (&[Type], bool),
        old: &StructLayout,
        field_indices: &mut Vec<u32>,
    ) -> Type {
        let mut members: Vec<_> = fields.iter().map(|&field| self.memory_type(field)).collect();
        let new = context.struct_layout(context.intern_type(TypeKind::Struct { fields: &members, packed }));
        if new.is_none_or(|new| (&new.offsets, new.whole.size) != (&old.offsets, old.whole.size)) {
            let (unpadded, mut end) = (std::mem::take(&mut members), 0);
            let padding = |size| (size > 0).then(|| context.array_type(Type::I8, size));
            for (member, &offset) in unpadded.into_iter().zip(&old.offsets) {
                members.extend(padding(offset.saturating_sub(end)));
                field_indices.push(members.len() as u32);
                members.push(member);
                end = offset + context.layout_of(member).map_or(0, |layout| layout.size);
            }
            members.extend(padding(old.whole.size.saturating_sub(end)));
            packed = true;
        } else if members == fields {
            return ty;
        }
        let Some(name) = context.struct_name(ty) else {
            return context.intern_type(TypeKind::Struct { fields: &members, packed });
        };
        // The import adds a suffix only if the original is still used too.
        let named = raw::new_struct(context, name);
        raw::set_struct_body(context, named, &members, packed);
        named
    }

    /// Changes the `getelementptr` `indices` for the type `source` to those for its memory type. An index that is not
    /// constant is `None`.
    pub fn convert_indices<'a>(
        &self,
        context: &Context,
        source: Type,
        indices: impl Iterator<Item = Option<&'a mut Const>>,
    ) {
        let mut ty = source;
        for index in indices.skip(1) {
            let (Some(change), Some(member)) = (self.changes.get(&ty), context.gep_step(ty, index.as_deref().copied()))
            else {
                return;
            };
            if let Some(index) = index {
                let field = context.unsigned_value(context.const_member(*index, 0).unwrap_or(*index));
                if let Some(&moved) = field.and_then(|field| change.field_indices.get(field as usize)) {
                    *index = context.int(context.const_type(*index), moved.into());
                }
            }
            ty = member;
        }
    }

    /// Gives the variable or alias `global` its memory type, and a variable its old alignment.
    pub fn convert_variable(&self, module: &mut Module, global: Global) -> Result<()> {
        let data = module.global(global);
        let Some(change) = self.changes.get(&data.value_type()) else { return Ok(()) };
        let mut converted = data.copy_as(data.name().unwrap_or(StringId::EMPTY), change.memory_type);
        if let Some(variable) = converted.as_variable_mut() {
            variable.initializer =
                variable.initializer.map(|value| self.convert_initializer(module, value)).transpose()?;
            let is_exact_definition = variable.initializer.is_some() && !data.linkage.is_interposable();
            let old = change.old.whole;
            converted.align = data.align.or(Some(if is_exact_definition { old.preferred_align } else { old.align }));
        }
        raw::set_global_data(module, global, converted);
        Ok(())
    }

    /// Returns the constant of the memory type that has the same bytes as `constant`.
    fn convert_initializer(&self, context: &Context, constant: Const) -> Result<Const> {
        let ty = context.const_type(constant);
        let Some(change) = self.changes.get(&ty).filter(|change| change.memory_type != ty) else { return Ok(constant) };
        let memory_type = change.memory_type;
        Ok(match context.const_kind(constant) {
            kind @ (ConstKind::Zero | ConstKind::Undef | ConstKind::Poison) => context.constant(memory_type, kind),
            ConstKind::Int(_) | ConstKind::WideInt(_) => {
                let mut bytes: Vec<_> =
                    context.unsigned_words(constant).into_iter().flat_map(u64::to_le_bytes).collect();
                bytes.resize(change.old.whole.store_size as usize, 0);
                if context.data_layout().is_big_endian() {
                    bytes.reverse();
                }
                bytes.resize(change.old.whole.size as usize, 0);
                context.bytes(&bytes)
            }
            ConstKind::Aggregate(members) => {
                let mut converted: Vec<_> =
                    members.iter().map(|&member| self.convert_initializer(context, member)).collect::<Result<_>>()?;
                if !change.field_indices.is_empty() {
                    let zeros = context.subtypes(memory_type).map(|member| context.zero(member)).collect();
                    let fields = std::mem::replace(&mut converted, zeros);
                    change
                        .field_indices
                        .iter()
                        .zip(fields)
                        .for_each(|(&index, field)| converted[index as usize] = field);
                }
                context.constant(memory_type, ConstKind::Aggregate(&converted))
            }
            _ => {
                return invalid!(
                    "a constant expression has the type `{}`, whose size changes",
                    context.display_type(ty)
                );
            }
        })
    }
}
