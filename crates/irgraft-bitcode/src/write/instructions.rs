//! Writes instruction records.

use irgraft_ir::{
    Access, Flags, InstDescriptor, InstProperties, InstRef, Opcode, OperandRef, Operands, Type, TypeKind,
};

use super::function::BodyWriter;
use super::globals::alignment;
use super::{Result, abbreviations as abbrev};
use crate::codes::encoding;
use crate::codes::function::*;
use crate::codes::{alloca, call};
use crate::flags;
use crate::stream::{Abbreviation, rotate_sign};

#[inline]
fn bit_if(flags: Flags, flag: Flags, bit: u64) -> u64 {
    if flags.contains(flag) { bit } else { 0 }
}

impl BodyWriter<'_, '_> {
    #[inline(always)]
    fn push(&mut self, word: u64) {
        self.buffers.words.push(word);
    }

    #[inline(always)]
    fn push_type(&mut self, ty: Type) {
        self.push(self.enumerator.type_id(ty));
    }

    /// Appends the relative id of `value`, and returns whether it is a forward reference.
    #[inline(always)]
    fn push_relative(&mut self, value: OperandRef) -> Result<bool> {
        let id = self.operand_id(value)?;
        self.push(self.next.wrapping_sub(id).into());
        Ok(id >= self.next)
    }

    /// Appends an operand whose type is implied by the rest of the record.
    #[inline(always)]
    fn push_untyped(&mut self, value: OperandRef) -> Result<()> {
        self.push_relative(value).map(drop)
    }

    /// Appends an operand, followed by its type if it is a forward reference.
    #[inline(always)]
    fn push_typed(&mut self, value: OperandRef) -> Result<()> {
        if self.push_relative(value)? {
            self.push_type_of(value);
        }
        Ok(())
    }

    #[inline(never)]
    fn push_type_of(&mut self, value: OperandRef) {
        self.push_type(self.function.type_of(value.value()));
    }

    #[inline(always)]
    fn push_block(&mut self, value: OperandRef) -> Result<()> {
        self.block_id(value).map(|id| self.push(id))
    }

    /// Appends an operand of type `metadata`, whose id is relative like a value id.
    fn push_metadata(&mut self, value: OperandRef) -> Result<()> {
        self.metadata_id(value.value()).map(|id| self.push(self.next.wrapping_sub(id as u32).into()))
    }

    /// Appends the word of flags, unless it is 0.
    #[inline(always)]
    fn push_flags(&mut self, inst: InstRef<'_>) {
        let bits = flags::encode(inst.opcode(), inst.flags());
        if bits != 0 {
            self.push(bits);
        }
    }

    fn push_atomic(&mut self, access: Access) {
        self.push(access.ordering.map_or(0, |ordering| ordering.code()));
        self.push(self.enumerator.uses.sync_scopes.id(access.scope));
    }

    /// Writes `inst`. Each frequent kind has a small function, which the compiler keeps in registers.
    #[inline(always)]
    pub fn write_instruction(&mut self, inst: InstRef<'_>) -> Result<()> {
        use Opcode::*;
        self.buffers.words.clear();
        match inst.opcode() {
            Load | Store => self.write_access(inst),
            GetElementPtr => self.write_gep(inst),
            Br => self.write_branch(inst),
            Call | Invoke | CallBr => self.write_call(inst),
            ICmp | FCmp => self.write_comparison(inst),
            Phi => self.write_phi(inst),
            Alloca => self.write_alloca(inst),
            opcode if opcode.is_binary() || opcode.is_cast() => self.write_arithmetic(inst),
            _ => self.write_uncommon(inst),
        }
    }

    /// Writes the current record with the first of `abbreviations` that it fits, or else unabbreviated.
    #[inline(always)]
    fn emit<const N: usize>(&mut self, abbreviations: [&Abbreviation; N]) -> Result<()> {
        let (out, words) = (&mut self.out, &self.buffers.words[..]);
        // A loop would not be unrolled.
        let is_written = out.try_abbreviated(abbreviations[0], words)
            || N > 1 && out.try_abbreviated(abbreviations[1 % N], words)
            || N > 2 && out.try_abbreviated(abbreviations[2 % N], words);
        if !is_written {
            out.record(abbreviations[0].code, words);
        }
        Ok(())
    }

    #[inline(never)]
    fn write_access(&mut self, inst: InstRef<'_>) -> Result<()> {
        let (operands, access, is_load) = (inst.operands(), inst.access(), inst.opcode() == Opcode::Load);
        self.push_typed(operands.ref_at(usize::from(!is_load)))?;
        if is_load {
            self.push_type(inst.ty())
        } else {
            self.push_typed(operands.ref_at(0))?
        }
        self.buffers.words.extend([alignment(access.align), bit_if(inst.flags(), Flags::VOLATILE, 1)]);
        if access.ordering.is_some() {
            self.push_atomic(access);
            self.out.record(if is_load { ATOMIC_LOAD } else { ATOMIC_STORE }, &self.buffers.words);
            return Ok(());
        }
        if is_load { self.emit([&abbrev::LOAD]) } else { self.emit([&abbrev::STORE]) }
    }

    #[inline(never)]
    fn write_gep(&mut self, inst: InstRef<'_>) -> Result<()> {
        self.push(flags::encode(Opcode::GetElementPtr, inst.flags()));
        self.push_type(inst.element_type());
        for operand in inst.operands().refs() {
            self.push_typed(operand)?;
        }
        self.emit([&abbrev::ONE_INDEX_GEP, &abbrev::TWO_INDEX_GEP, &abbrev::GEP])
    }

    #[inline(never)]
    fn write_branch(&mut self, inst: InstRef<'_>) -> Result<()> {
        let operands = inst.operands();
        if operands.len() == 1 {
            self.push_block(operands.ref_at(0))?;
            return self.emit([&abbrev::JUMP]);
        }
        self.push_block(operands.ref_at(1))?;
        self.push_block(operands.ref_at(2))?;
        self.push_untyped(operands.ref_at(0))?;
        self.emit([&abbrev::BRANCH])
    }

    #[inline(never)]
    fn write_comparison(&mut self, inst: InstRef<'_>) -> Result<()> {
        let operands = inst.operands();
        self.push_typed(operands.ref_at(0))?;
        self.push_untyped(operands.ref_at(1))?;
        self.push(inst.predicate().code());
        self.push_flags(inst);
        self.emit([&abbrev::COMPARE])
    }

    #[inline(never)]
    fn write_phi(&mut self, inst: InstRef<'_>) -> Result<()> {
        let mut operands = inst.operands().refs();
        self.push_type(inst.ty());
        while let (Some(value), Some(block)) = (operands.next(), operands.next()) {
            self.push(rotate_sign(i64::from(self.next) - i64::from(self.operand_id(value)?)));
            self.push_block(block)?;
        }
        self.push_flags(inst);
        self.emit([&abbrev::PHI])
    }

    /// Writes a binary operator or a cast.
    #[inline(never)]
    fn write_arithmetic(&mut self, inst: InstRef<'_>) -> Result<()> {
        let (operands, is_cast) = (inst.operands(), inst.opcode().is_cast());
        self.push_typed(operands.ref_at(0))?;
        if is_cast {
            self.push_type(inst.ty())
        } else {
            self.push_untyped(operands.ref_at(1))?
        }
        self.push(inst.opcode().code());
        self.push_flags(inst);
        match is_cast {
            true => self.emit([&abbrev::CAST, &abbrev::FLAGGED_CAST]),
            false => self.emit([&abbrev::BINARY, &abbrev::FLAGGED_BINARY]),
        }
    }

    #[inline(never)]
    fn write_alloca(&mut self, inst: InstRef<'_>) -> Result<()> {
        let (descriptor, allocated, count) = (inst.header(), inst.element_type(), inst.operands().ref_at(0));
        let (align, enumerator) = (alignment(inst.alloca_align()), self.enumerator);
        let markers = bit_if(descriptor.flags, Flags::INALLOCA, alloca::INALLOCA)
            | bit_if(descriptor.flags, Flags::SWIFTERROR, alloca::SWIFTERROR);
        self.push_type(allocated);
        self.push_type_of(count);
        self.push(self.operand_id(count)?.into());
        self.push(align & 31 | align >> 5 << 8 | alloca::EXPLICIT_TYPE | markers);
        let space = enumerator.address_space(descriptor.ty).unwrap_or_default();
        if space != enumerator.data_layout().alloca_address_space() {
            if !encoding::ALLOCA_ADDRESS_SPACE.contains(enumerator.version) {
                return Err(unencodable!(
                    "LLVM 14 bitcode cannot encode an `alloca` in address space {space}, which differs from the data layout's"
                ));
            }
            self.push(space.into());
        }
        self.emit([&abbrev::ALLOCA])
    }

    #[inline(never)]
    fn write_uncommon(&mut self, inst: InstRef<'_>) -> Result<()> {
        self.encode_uncommon(inst.descriptor(), inst.operands())?;
        self.push_flags(inst);
        match inst.opcode() {
            Opcode::Ret => self.emit([&abbrev::RETURN]),
            Opcode::Unreachable => self.emit([&abbrev::UNREACHABLE]),
            Opcode::ExtractValue => self.emit([&abbrev::EXTRACT_VALUE]),
            opcode => {
                self.out.record(record_code(opcode), &self.buffers.words);
                Ok(())
            }
        }
    }

    fn encode_uncommon(&mut self, descriptor: InstDescriptor<'_>, all: Operands<'_>) -> Result<()> {
        use Opcode::*;
        let (opcode, mut operands) = (descriptor.opcode, all.refs());
        let at = |index| all.ref_at(index);
        match (opcode, descriptor.properties) {
            (Ret | Resume | Unreachable | Freeze | ExtractElement, _) => {
                operands.try_for_each(|value| self.push_typed(value))?
            }
            (_, InstProperties::Indices(indices)) => {
                operands.try_for_each(|value| self.push_typed(value))?;
                indices.iter().for_each(|&index| self.push(index.into()));
            }
            (Select | InsertElement | ShuffleVector, _) => {
                let [first, second, third] = if opcode == Select { [1, 2, 0] } else { [0, 1, 2] };
                self.push_typed(at(first))?;
                self.push_untyped(at(second))?;
                self.push_typed(at(third))?;
            }
            (FNeg, _) => self.push_typed(at(0)).map(|()| self.push(opcode.code()))?,
            (Switch | IndirectBr | VaArg, _) => {
                self.push_type_of(at(0));
                self.push_untyped(at(0))?;
                for operand in operands.skip(1) {
                    let is_case = operand.as_const().is_some();
                    self.push(if is_case { self.operand_id(operand)?.into() } else { self.block_id(operand)? });
                }
                if opcode == VaArg {
                    self.push_type(descriptor.ty);
                }
            }
            (_, InstProperties::Access(access)) => self.push_atomic(access),
            (_, InstProperties::CmpXchg(access, failure)) => {
                self.push_typed(at(0))?;
                self.push_typed(at(1))?;
                self.push_untyped(at(2))?;
                self.push(bit_if(descriptor.flags, Flags::VOLATILE, 1));
                self.push_atomic(access);
                self.buffers.words.extend([
                    failure.code(),
                    bit_if(descriptor.flags, Flags::WEAK, 1),
                    alignment(access.align),
                ]);
            }
            (_, InstProperties::AtomicRmw(access, operation)) => {
                operands.try_for_each(|value| self.push_typed(value))?;
                self.push(operation.code() | bit_if(descriptor.flags, Flags::ELEMENTWISE, ELEMENTWISE));
                self.push(bit_if(descriptor.flags, Flags::VOLATILE, 1));
                self.push_atomic(access);
                self.push(alignment(access.align));
            }
            _ => self.encode_exception_handling(descriptor, all)?,
        }
        Ok(())
    }

    fn encode_exception_handling(&mut self, descriptor: InstDescriptor<'_>, operands: Operands<'_>) -> Result<()> {
        match (descriptor.opcode, descriptor.properties) {
            (Opcode::LandingPad, _) => {
                self.push_type(descriptor.ty);
                self.buffers.words.extend([bit_if(descriptor.flags, Flags::CLEANUP, 1), operands.len() as u64]);
                operands.refs().try_for_each(|clause| {
                    let is_filter = matches!(
                        self.enumerator.type_kind(self.function.type_of(clause.value())),
                        TypeKind::Array { .. }
                    );
                    self.push(is_filter.into());
                    self.push_typed(clause)
                })
            }
            (Opcode::CleanupRet | Opcode::CatchRet, _) => {
                self.push_untyped(operands.ref_at(0))?;
                operands.refs().skip(1).try_for_each(|block| self.push_block(block))
            }
            (_, InstProperties::CatchSwitch { unwinds_to_caller }) => {
                let first_handler = 2 - usize::from(unwinds_to_caller);
                self.push_untyped(operands.ref_at(0))?;
                self.push((operands.len() - first_handler) as u64);
                operands
                    .slice(first_handler..)
                    .refs()
                    .chain(operands.slice(1..first_handler).refs())
                    .try_for_each(|block| self.push_block(block))
            }
            (Opcode::CleanupPad | Opcode::CatchPad, _) => {
                let count = operands.len() - 1;
                self.push_untyped(operands.ref_at(count))?;
                self.push(count as u64);
                operands.slice(..count).refs().try_for_each(|argument| self.push_typed(argument))
            }
            (opcode, _) => Err(unencodable!("bitcode has no record for `{opcode}`")),
        }
    }

    #[inline(never)]
    fn write_call(&mut self, inst: InstRef<'_>) -> Result<()> {
        let (descriptor, properties, operands) = (inst.header(), inst.call_properties(), inst.operands());
        let (enumerator, args, last) =
            (self.enumerator, operands.slice(..properties.arg_count as usize), operands.len() - 1);
        let mut rest = operands.slice(args.len()..last).refs();
        for bundle in properties.bundles {
            self.push(enumerator.uses.bundle_tags.id(bundle.tag));
            for input in rest.by_ref().take(bundle.len as usize) {
                if input.is_metadata() {
                    self.push(METADATA_INPUT);
                    self.push_metadata(input)?;
                } else {
                    self.push_typed(input)?;
                }
            }
            self.out.record(BUNDLE, &self.buffers.words);
            self.buffers.words.clear();
        }

        self.push(enumerator.attribute_id(properties.attributes));
        let (convention, fast_math) =
            (properties.convention.code(), flags::encode(descriptor.opcode, descriptor.flags));
        if descriptor.opcode == Opcode::Invoke {
            self.push(convention | call::INVOKE_EXPLICIT_TYPE);
        } else {
            let markers: u64 = call::TAIL_BITS.iter().map(|&(flag, bit)| bit_if(descriptor.flags, flag, bit)).sum();
            self.push(
                convention << 1 | markers | call::EXPLICIT_TYPE | if fast_math == 0 { 0 } else { call::HAS_FLAGS },
            );
            self.push_flags(inst);
        }
        if descriptor.opcode == Opcode::CallBr {
            rest.next().map_or(Ok(()), |fall_through| self.push_block(fall_through))?;
            self.push(rest.len() as u64);
        }
        rest.try_for_each(|block| self.push_block(block))?;

        self.push_type(properties.signature);
        self.push_typed(operands.ref_at(last))?;
        let params = enumerator.signature(properties.signature).map_or(&[][..], |signature| signature.params);
        for (index, argument) in args.refs().enumerate() {
            match params.get(index) {
                Some(&Type::METADATA) => self.push_metadata(argument)?,
                Some(&Type::LABEL) => self.push_block(argument)?,
                Some(_) => self.push_untyped(argument)?,
                None => self.push_typed(argument)?,
            }
        }
        match descriptor.opcode {
            Opcode::Call => self.emit([&abbrev::PLAIN_CALL, &abbrev::CALL]),
            Opcode::Invoke => self.emit([&abbrev::INVOKE]),
            opcode => {
                self.out.record(opcode.code(), &self.buffers.words);
                Ok(())
            }
        }
    }
}
