//! Reads the type block.

use irgraft_ir::{Context, FloatKind, Module, Signature, StringId, StructName, Type, TypeKind, raw};
use rustc_hash::{FxHashMap, FxHashSet};

use super::module_state::{Extent, Ids, address_space, decode_code, integer_width};
use crate::codes::types::*;
use crate::error::Result;
use crate::stream::{Record, Span, Stream};

/// Fills in the types of `ids`. Returns whether pointers are typed, or `None` if there is no pointer type.
pub(super) fn read(stream: &Stream<'_>, span: Span, module: &mut Module, ids: &mut Ids) -> Result<Option<bool>> {
    let mut reader = TypeReader {
        structs: declare_structs(stream, span, module)?,
        types: Vec::new(),
        members: Vec::new(),
        name: StringId::EMPTY,
        typed_pointers: None,
    };
    stream.read_records(span, &mut Record::default(), |record| reader.read_record(module, record))?;
    ids.types = reader.types.into_iter().map(|(ty, _)| ty).collect();
    ids.types.iter().for_each(|&ty| ids.require(module.type_kind(ty).versions().first));
    Ok(reader.typed_pointers)
}

/// Declares each named struct and returns them by id, since only they can be forward referenced.
fn declare_structs(stream: &Stream<'_>, span: Span, module: &mut Module) -> Result<FxHashMap<u64, Type>> {
    let (mut structs, mut taken) = (FxHashMap::default(), FxHashSet::default());
    let (mut name, mut next_id, mut numbers) = (StringId::EMPTY, 0, 0..);
    stream.read_records(span, &mut Record::default(), |record| {
        match record.code {
            COUNT => return Ok(()),
            NAME => {
                name = module.intern_string(record.text(0));
                return Ok(());
            }
            TARGET => name = StringId::EMPTY,
            NAMED_STRUCT | OPAQUE => {
                let name = match std::mem::replace(&mut name, StringId::EMPTY) {
                    StringId::EMPTY => StructName::Numbered(numbers.next().unwrap_or_default()),
                    name if taken.insert(name) => StructName::Named(name),
                    // Like LLVM, rename the second of two structs with the same name.
                    name => {
                        let with_suffix = |n| {
                            module.intern_string([module.text(name), format!(".{next_id}.{n}").as_bytes()].concat())
                        };
                        StructName::Named((0..).map(with_suffix).find(|&name| taken.insert(name)).unwrap_or(name))
                    }
                };
                let ty = raw::new_struct(module, name);
                raw::append_struct(module, ty);
                structs.insert(next_id, ty);
            }
            _ => {}
        }
        next_id += 1;
        Ok(())
    })?;
    Ok(structs)
}

struct TypeReader {
    structs: FxHashMap<u64, Type>,
    types: Vec<(Type, Extent)>,
    members: Vec<Type>,
    /// The name of the next target extension type.
    name: StringId,
    typed_pointers: Option<bool>,
}

impl TypeReader {
    /// Sets `members` to the types with the given `ids`, and returns their combined extent.
    fn resolve_members(&mut self, ids: &[u64]) -> Result<Extent> {
        let mut extent = Extent::LEAF;
        self.members.clear();
        for &id in ids {
            let member = self.types.get(id as usize).copied().or_else(|| Some((*self.structs.get(&id)?, Extent::LEAF)));
            let (ty, part) = member.ok_or_else(|| malformed!("type {id} is used before it is defined"))?;
            extent.add_operand(part)?;
            self.members.push(ty);
        }
        Ok(extent)
    }

    fn decode_pointer(&mut self, space: u64, pointee: Option<Type>) -> Result<TypeKind<'static>> {
        let typed = pointee.is_some();
        ensure!(*self.typed_pointers.get_or_insert(typed) == typed, "typed and opaque pointers are mixed");
        Ok(TypeKind::Pointer { address_space: address_space(space)?, pointee })
    }

    fn read_record(&mut self, context: &Context, record: &mut Record<'_>) -> Result<()> {
        if record.code == NAME {
            self.name = context.intern_string(record.text(0));
            return Ok(());
        }
        let (mut fields, mut extent) = (record.fields(), Extent::LEAF);
        let ints: Vec<u32>;
        let kind = match record.code {
            COUNT => return Ok(()),
            VOID => TypeKind::Void,
            LABEL => TypeKind::Label,
            METADATA => TypeKind::Metadata,
            TOKEN => TypeKind::Token,
            X86_MMX => TypeKind::X86Mmx,
            X86_AMX => TypeKind::X86Amx,
            INTEGER => TypeKind::Int(integer_width(fields.next()?)?),
            BYTE => TypeKind::Byte(integer_width(fields.next()?)?),
            POINTER => self.decode_pointer(fields.next()?, None)?,
            TYPED_POINTER => {
                extent = self.resolve_members(fields.take(1)?)?;
                self.decode_pointer(fields.optional(), Some(self.members[0]))?
            }
            ARRAY => {
                let len = fields.next()?;
                extent = self.resolve_members(fields.take(1)?)?;
                TypeKind::Array { element: self.members[0], len }
            }
            VECTOR => {
                let len = u32::try_from(fields.next()?).ok().filter(|&len| len > 0);
                let len = len.ok_or_else(|| malformed!("a vector's length is 0 or does not fit in 32 bits"))?;
                extent = self.resolve_members(fields.take(1)?)?;
                let element = self.members[0];
                ensure!(
                    context.scalar_type(element) == element,
                    "`{}` is not a valid vector element type",
                    context.display_type(element)
                );
                TypeKind::Vector { element, len, scalable: fields.optional() != 0 }
            }
            FUNCTION => {
                let variadic = fields.next()? != 0;
                extent = self.resolve_members(fields.rest())?;
                let (&result, params) =
                    self.members.split_first().ok_or_else(|| malformed!("a function type has no return type"))?;
                ensure!(!params.contains(&Type::VOID), "a function type has a parameter of type `void`");
                TypeKind::Function(Signature { result, params, variadic })
            }
            STRUCT => {
                let packed = fields.next()? != 0;
                extent = self.resolve_members(fields.rest())?;
                TypeKind::Struct { fields: &self.members, packed }
            }
            TARGET => {
                let type_count = fields.next()?;
                extent = self.resolve_members(fields.take(type_count)?)?;
                ints = fields.rest().iter().map(|&int| int as u32).collect();
                TypeKind::Target { name: self.name, types: &self.members, ints: &ints }
            }
            NAMED_STRUCT | OPAQUE => {
                let ty = self.structs[&(self.types.len() as u64)];
                if record.code == NAMED_STRUCT {
                    let packed = fields.next()? != 0;
                    self.resolve_members(fields.rest())?;
                    raw::set_struct_body(context, ty, &self.members, packed);
                }
                self.types.push((ty, extent));
                return Ok(());
            }
            code => TypeKind::Float(decode_code(code, FloatKind::from_code, "type record")?),
        };
        self.types.push((context.intern_type(kind), extent));
        fields.finish()
    }
}
