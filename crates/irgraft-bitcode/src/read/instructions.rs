//! Reads instruction records other than calls.

use irgraft_ir::{
    Access, Flags, InstDescriptor, InstProperties, Opcode, Ordering, Predicate, RmwOp, Type, TypeKind, Value,
};

use super::function::BodyReader;
use super::module_state::{address_space, alignment, decode_code, entry, unknown};
use crate::codes::alloca;
use crate::codes::function::*;
use crate::error::Result;
use crate::flags;
use crate::stream::Fields;

/// Maps a record code to its opcode. Where several opcodes share a code, the entry is one of them.
const OPCODES: [Option<Opcode>; 64] = {
    let (mut opcodes, mut index) = ([None; 64], 0);
    while index < Opcode::ALL.len() {
        let opcode = Opcode::ALL[index];
        if !opcode.is_debug_record() {
            opcodes[record_code(opcode) as usize] = Some(opcode);
        }
        index += 1;
    }
    opcodes[ATOMIC_LOAD as usize] = Some(Opcode::Load);
    opcodes[ATOMIC_STORE as usize] = Some(Opcode::Store);
    opcodes[UNTYPED_ATOMIC_RMW as usize] = Some(Opcode::AtomicRmw);
    opcodes
};

#[inline]
fn flag_if(word: u64, flag: Flags) -> Flags {
    if word == 0 { Flags::NONE } else { flag }
}

/// Returns the descriptor of an instruction whose record ends in an optional flags field.
#[inline(always)]
fn flagged(opcode: Opcode, ty: Type, fields: &mut Fields<'_>) -> Result<InstDescriptor<'static>> {
    Ok(InstDescriptor::new(opcode, ty).with_flags(flags::decode(opcode, fields.optional())?))
}

#[cold]
fn invalid_operands(opcode: Opcode) -> crate::ReadError {
    malformed!("`{opcode}` has invalid operand types or indices")
}

impl BodyReader<'_> {
    /// Reads an instruction. Each frequent kind has a small function, in which its descriptor stays in registers.
    #[inline(always)]
    pub fn read_instruction(&mut self, code: u64, fields: &mut Fields<'_>) -> Result<()> {
        use Opcode::*;
        let opcode = OPCODES.get(code as usize).copied().flatten().ok_or_else(|| unknown("function record", code))?;
        self.operands.clear();
        match opcode {
            Load | Store => self.read_access(opcode, code, fields),
            GetElementPtr => self.read_gep(fields),
            Ret | Br | Switch | IndirectBr | Unreachable => self.read_branch(opcode, fields),
            Call | Invoke | CallBr => self.read_call(opcode, fields),
            ICmp | FCmp => self.read_comparison(fields),
            Phi => self.read_phi(fields),
            Alloca => self.read_alloca(fields),
            ExtractValue | InsertValue => self.read_member_access(opcode, fields),
            _ if opcode.is_binary() || opcode.is_cast() => self.read_arithmetic(opcode, fields),
            _ => self.read_uncommon(opcode, code, fields),
        }
    }

    #[inline(always)]
    fn define(&mut self, descriptor: InstDescriptor<'_>) -> Result<()> {
        self.values.define(descriptor, &self.operands)
    }

    #[inline(never)]
    fn read_uncommon(&mut self, opcode: Opcode, code: u64, fields: &mut Fields<'_>) -> Result<()> {
        use Opcode::*;
        let descriptor = match opcode {
            Fence | CmpXchg | AtomicRmw => self.read_atomic_instruction(opcode, code, fields)?,
            Resume | CleanupRet | CatchRet | CatchSwitch | LandingPad | CleanupPad | CatchPad => {
                self.read_exception_handling(opcode, fields)?
            }
            _ => self.read_computation(opcode, fields)?,
        };
        self.define(descriptor)
    }

    /// Reads an operand that is followed by its type if it is a forward reference, and returns the type.
    #[inline(always)]
    pub fn push_typed(&mut self, fields: &mut Fields<'_>) -> Result<Type> {
        let (value, ty) = self.values.typed(fields)?;
        self.operands.push(value);
        Ok(ty)
    }

    /// Reads an operand of type `ty`.
    #[inline(always)]
    pub fn push_untyped(&mut self, fields: &mut Fields<'_>, ty: Type) -> Result<()> {
        let value = self.values.untyped(fields, ty)?;
        self.operands.push(value);
        Ok(())
    }

    #[inline(always)]
    pub fn push_block(&mut self, id: u64) -> Result<()> {
        self.operands.push(self.values.block(id)?);
        Ok(())
    }

    #[inline(always)]
    pub fn read_type(&self, fields: &mut Fields<'_>) -> Result<Type> {
        self.state.ids.ty(fields.next()?)
    }

    /// Reads a binary operator or a cast. `opcode` is any of its kind.
    #[inline(never)]
    fn read_arithmetic(&mut self, opcode: Opcode, fields: &mut Fields<'_>) -> Result<()> {
        let (context, ty) = (self.state.context, self.push_typed(fields)?);
        let (ty, opcode) = if opcode.is_binary() {
            self.push_untyped(fields, ty)?;
            let on_floats = context.float_kind(context.scalar_type(ty)).is_some();
            (ty, decode_code(fields.next()?, |code| Opcode::binary_from_code(code, on_floats), "binary operator")?)
        } else {
            (self.read_type(fields)?, decode_code(fields.next()?, Opcode::cast_from_code, "cast")?)
        };
        self.define(flagged(opcode, ty, fields)?)
    }

    #[inline(never)]
    fn read_comparison(&mut self, fields: &mut Fields<'_>) -> Result<()> {
        let ty = self.push_typed(fields)?;
        self.push_untyped(fields, ty)?;
        let predicate = decode_code(fields.next()?, Predicate::from_code, "predicate")?;
        let descriptor = flagged(predicate.opcode(), self.state.context.compare_type(ty), fields)?;
        self.define(descriptor.with_properties(InstProperties::Compare(predicate)))
    }

    fn read_computation(&mut self, opcode: Opcode, fields: &mut Fields<'_>) -> Result<InstDescriptor<'static>> {
        use Opcode::*;
        let context = self.state.context;
        if opcode == VaArg {
            let ty = self.read_type(fields)?;
            self.push_untyped(fields, ty)?;
            return Ok(InstDescriptor::new(VaArg, self.read_type(fields)?));
        }
        let ty = self.push_typed(fields)?;
        let element = || match context.type_kind(ty) {
            TypeKind::Vector { element, .. } => Ok(element),
            _ => Err(invalid_operands(opcode)),
        };
        match opcode {
            FNeg => flagged(
                decode_code(fields.next()?, |code| (code == FNeg.code()).then_some(FNeg), "unary operator")?,
                ty,
                fields,
            ),
            Select => {
                self.push_untyped(fields, ty)?;
                self.push_typed(fields)?;
                self.operands.rotate_right(1);
                flagged(Select, ty, fields)
            }
            ExtractElement => self.push_typed(fields).and_then(|_| Ok(InstDescriptor::new(opcode, element()?))),
            InsertElement => {
                self.push_untyped(fields, element()?)?;
                self.push_typed(fields).map(|_| InstDescriptor::new(opcode, ty))
            }
            ShuffleVector => {
                self.push_untyped(fields, ty)?;
                let result = context.shuffle_type(ty, self.push_typed(fields)?);
                Ok(InstDescriptor::new(opcode, result.ok_or_else(|| invalid_operands(opcode))?))
            }
            _ => Ok(InstDescriptor::new(opcode, ty)),
        }
    }

    #[inline(never)]
    fn read_phi(&mut self, fields: &mut Fields<'_>) -> Result<()> {
        let ty = self.read_type(fields)?;
        while fields.0.len() >= 2 {
            let id = self.values.next_id().wrapping_sub(fields.signed()? as u32);
            let value = self.values.absolute(id, ty)?;
            self.operands.push(value);
            self.push_block(fields.next()?)?;
        }
        self.define(flagged(Opcode::Phi, ty, fields)?)
    }

    #[inline(never)]
    fn read_member_access(&mut self, opcode: Opcode, fields: &mut Fields<'_>) -> Result<()> {
        let aggregate = self.push_typed(fields)?;
        if opcode == Opcode::InsertValue {
            self.push_typed(fields)?;
        }
        let indices: Option<smallvec::SmallVec<u32, 4>> =
            fields.rest().iter().map(|&index| index.try_into().ok()).collect();
        let indices = indices.filter(|indices| !indices.is_empty()).ok_or_else(|| invalid_operands(opcode))?;
        let member = self.state.context.indexed_type(aggregate, &indices).ok_or_else(|| invalid_operands(opcode))?;
        let ty = if opcode == Opcode::InsertValue { aggregate } else { member };
        self.values
            .define(InstDescriptor::new(opcode, ty).with_properties(InstProperties::Indices(&indices)), &self.operands)
    }

    /// Reads a `load` or a `store`, whose `code` tells whether it is atomic.
    #[inline(never)]
    fn read_access(&mut self, opcode: Opcode, code: u64, fields: &mut Fields<'_>) -> Result<()> {
        let (address, _) = self.values.typed(fields)?;
        let ty = match opcode {
            Opcode::Load => self.read_type(fields)?,
            _ => self.push_typed(fields).map(|_| Type::VOID)?,
        };
        self.operands.push(address);
        let (align, flags) = (alignment(fields.next()?)?, flag_if(fields.next()?, Flags::VOLATILE));
        let access = match code {
            ATOMIC_LOAD | ATOMIC_STORE => Access { align, ..self.read_atomic(fields)? },
            _ => Access::plain(align),
        };
        self.define(InstDescriptor { opcode, ty, flags, properties: InstProperties::Access(access) })
    }

    #[inline(never)]
    fn read_gep(&mut self, fields: &mut Fields<'_>) -> Result<()> {
        let opcode = Opcode::GetElementPtr;
        let (flags, source) = (flags::decode(opcode, fields.next()?)?, self.read_type(fields)?);
        let (base, mut index_types) = (self.push_typed(fields)?, smallvec::SmallVec::<Type, 8>::new());
        while !fields.is_empty() {
            index_types.push(self.push_typed(fields)?);
        }
        let indices = index_types.iter().copied().zip(self.operands[1..].iter().map(|index| index.as_const()));
        let ty = self.state.context.gep_type(source, base, indices).ok_or_else(|| invalid_operands(opcode))?;
        self.define(InstDescriptor { opcode, ty, flags, properties: InstProperties::Gep(source) })
    }

    #[inline(never)]
    fn read_alloca(&mut self, fields: &mut Fields<'_>) -> Result<()> {
        let (context, allocated, count_type) = (self.state.context, self.read_type(fields)?, self.read_type(fields)?);
        let (count, bits) = (self.values.absolute(fields.next()? as u32, count_type)?, fields.next()?);
        if bits & alloca::EXPLICIT_TYPE == 0 || bits >> 11 != 0 {
            return Err(unsupported!("`alloca` has unknown alignment flags {bits:#x}"));
        }
        self.operands.push(count);
        let space = if fields.is_empty() {
            context.data_layout().alloca_address_space()
        } else {
            address_space(fields.next()?)?
        };
        self.define(InstDescriptor {
            opcode: Opcode::Alloca,
            ty: context.pointer_to(allocated, space),
            flags: flag_if(bits & alloca::INALLOCA, Flags::INALLOCA)
                | flag_if(bits & alloca::SWIFTERROR, Flags::SWIFTERROR),
            properties: InstProperties::Alloca { allocated, align: alignment(bits & 31 | bits >> 8 << 5)? },
        })
    }

    /// Reads an atomic ordering and a sync scope.
    fn read_atomic(&self, fields: &mut Fields<'_>) -> Result<Access> {
        let ordering = Some(decode_code(fields.next()?, Ordering::from_code, "ordering")?);
        Ok(Access { align: None, ordering, scope: entry(&self.state.ids.sync_scopes, fields.next()?, "sync scope")? })
    }

    fn read_atomic_instruction(
        &mut self,
        opcode: Opcode,
        code: u64,
        fields: &mut Fields<'_>,
    ) -> Result<InstDescriptor<'static>> {
        let context = self.state.context;
        if opcode == Opcode::Fence {
            return Ok(InstDescriptor::new(opcode, Type::VOID)
                .with_properties(InstProperties::Access(self.read_atomic(fields)?)));
        }
        let pointer = self.push_typed(fields)?;
        let ty = match code {
            UNTYPED_ATOMIC_RMW => {
                let ty = context.pointee(pointer).ok_or_else(|| invalid_operands(opcode))?;
                self.push_untyped(fields, ty).map(|()| ty)?
            }
            _ => self.push_typed(fields)?,
        };
        if opcode == Opcode::CmpXchg {
            self.push_untyped(fields, ty)?;
            let (volatile, access) = (flag_if(fields.next()?, Flags::VOLATILE), self.read_atomic(fields)?);
            let failure = decode_code(fields.next()?, Ordering::from_code, "ordering")?;
            let (weak, align) = (flag_if(fields.next()?, Flags::WEAK), alignment(fields.optional())?);
            let properties = InstProperties::CmpXchg(Access { align, ..access }, failure);
            return Ok(InstDescriptor { opcode, ty: context.cmpxchg_type(ty), flags: volatile | weak, properties });
        }
        let word = fields.next()?;
        let operation = decode_code(word & !ELEMENTWISE, RmwOp::from_code, "`atomicrmw` operation")?;
        let flags = flag_if(word & ELEMENTWISE, Flags::ELEMENTWISE) | flag_if(fields.next()?, Flags::VOLATILE);
        let (access, align) = (self.read_atomic(fields)?, alignment(fields.optional())?);
        Ok(InstDescriptor {
            opcode,
            ty,
            flags,
            properties: InstProperties::AtomicRmw(Access { align, ..access }, operation),
        })
    }

    #[inline(never)]
    fn read_branch(&mut self, opcode: Opcode, fields: &mut Fields<'_>) -> Result<()> {
        match opcode {
            Opcode::Ret if !fields.is_empty() => _ = self.push_typed(fields)?,
            Opcode::Br if fields.0.len() < 3 => self.push_block(fields.next()?)?,
            Opcode::Br => {
                let (if_true, if_false) = (fields.next()?, fields.next()?);
                self.push_untyped(fields, Type::I1)?;
                self.push_block(if_true)?;
                self.push_block(if_false)?;
            }
            Opcode::Switch | Opcode::IndirectBr => {
                let ty = self.read_type(fields)?;
                self.push_untyped(fields, ty)?;
                if opcode == Opcode::Switch {
                    self.push_block(fields.next()?)?;
                }
                while !fields.is_empty() {
                    if opcode == Opcode::Switch {
                        let case = self.values.constant(fields.next()? as u32);
                        self.operands
                            .push(Value::Const(case.ok_or_else(|| malformed!("a `switch` case is not a constant"))?));
                    }
                    self.push_block(fields.next()?)?;
                }
            }
            _ => {}
        }
        self.define(InstDescriptor::new(opcode, Type::VOID))
    }

    fn read_exception_handling(&mut self, opcode: Opcode, fields: &mut Fields<'_>) -> Result<InstDescriptor<'static>> {
        let mut descriptor = InstDescriptor::new(opcode, Type::VOID);
        match opcode {
            Opcode::Resume => _ = self.push_typed(fields)?,
            Opcode::LandingPad => {
                (descriptor.ty, descriptor.flags) = (self.read_type(fields)?, flag_if(fields.next()?, Flags::CLEANUP));
                for _ in 0..fields.next()? {
                    let _is_filter = fields.next()?;
                    self.push_typed(fields)?;
                }
            }
            Opcode::CleanupRet | Opcode::CatchRet => {
                self.push_untyped(fields, Type::TOKEN)?;
                if opcode == Opcode::CatchRet || !fields.is_empty() {
                    self.push_block(fields.next()?)?;
                }
            }
            Opcode::CatchSwitch => {
                self.push_untyped(fields, Type::TOKEN)?;
                let count = fields.next()?;
                let (handlers, unwind) = (fields.take(count)?, fields.0.split_off_first());
                unwind.into_iter().chain(handlers).try_for_each(|&block| self.push_block(block))?;
                (descriptor.ty, descriptor.properties) =
                    (Type::TOKEN, InstProperties::CatchSwitch { unwinds_to_caller: unwind.is_none() });
            }
            _ => {
                self.push_untyped(fields, Type::TOKEN)?;
                for _ in 0..fields.next()? {
                    self.push_typed(fields)?;
                }
                self.operands.rotate_left(1);
                descriptor.ty = Type::TOKEN;
            }
        }
        Ok(descriptor)
    }
}
