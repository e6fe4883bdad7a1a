//! Constants.

use irgraft_ir::raw::spell_string;
use irgraft_ir::{Const, ConstExpr, ConstExprProperties, ConstKind, InRange, InlineAsm, Opcode, Type, TypeKind};
use num_bigint::BigInt;

use super::emitter::Emitter;
use crate::floats;
use crate::syntax;

/// A uniform vector longer than this is a `splat` wherever the version has one, so that output stays in proportion.
const MAX_EXPANDED_SPLAT_LENGTH: u32 = 1 << 12;

impl Emitter<'_> {
    pub fn write_typed_constant(&mut self, constant: Const) {
        self.write_type(self.context.const_type(constant));
        self.write_text(" ");
        self.write_constant(constant);
    }

    fn write_typed_constants(&mut self, before: &str, constants: &[Const], after: &str) {
        self.write_text(before);
        self.write_joined(", ", constants.iter().copied(), Self::write_typed_constant);
        self.write_text(after);
    }

    #[inline]
    pub fn write_constant(&mut self, constant: Const) {
        match constant {
            Const::TRUE => self.write_text("true"),
            Const::FALSE => self.write_text("false"),
            _ if let Some(global) = constant.as_global() => self.write_global_name(global),
            _ if let Some(number) = self.context.signed_value(constant) => self.write_signed(number),
            _ => self.write_other_constant(constant),
        }
    }

    /// Writes an integer constant of any width.
    pub fn write_integer(&mut self, constant: Const, signed: bool) {
        let (TypeKind::Int(bits) | TypeKind::Byte(bits)) = self.context.type_kind(self.context.const_type(constant))
        else {
            return self.write_typed_constant(constant);
        };
        let number = match self.context.const_kind(constant) {
            _ if signed && let Some(number) = self.context.signed_value(constant) => return self.write_signed(number),
            ConstKind::Int(number) => return self.write_number(number),
            ConstKind::WideInt(words) => {
                BigInt::from_signed_bytes_le(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())
            }
            _ => return self.write_typed_constant(constant),
        };
        let wraps = !signed && number.sign() == num_bigint::Sign::Minus;
        self.write_text(&if wraps { number + (BigInt::from(1) << bits) } else { number }.to_string());
    }

    fn write_other_constant(&mut self, constant: Const) {
        let context = self.context;
        let (ty, version) = (context.const_type(constant), context.features().version);
        match (context.const_kind(constant), context.type_kind(ty)) {
            (ConstKind::Int(_) | ConstKind::WideInt(_), TypeKind::Int(_) | TypeKind::Byte(_)) => {
                self.write_integer(constant, true)
            }
            (ConstKind::Float(bits), TypeKind::Float(kind)) => {
                let spell = if syntax::MODERN_FLOAT_LITERALS.contains(version) {
                    floats::spell_modern
                } else {
                    floats::spell_classic
                };
                spell(&mut self.out, bits, kind).expect("a vector takes all that is written to it");
            }
            (ConstKind::Zero, TypeKind::Pointer { .. }) => self.write_text("null"),
            (ConstKind::Zero, TypeKind::Token) => self.write_text("none"),
            (ConstKind::Zero, TypeKind::Vector { element, .. })
                if syntax::NULL_POINTER_SPLATS.contains(version) && context.address_space(element).is_some() =>
            {
                self.write_splat(ty, context.zero(element), true);
            }
            (ConstKind::Zero, _) => self.write_text("zeroinitializer"),
            (ConstKind::Undef, _) => self.write_text("undef"),
            (ConstKind::Poison, _) => self.write_text("poison"),
            (ConstKind::Bytes(bytes), _) => {
                self.write_text("c");
                spell_string(&mut self.out, bytes);
            }
            (ConstKind::Aggregate(members), TypeKind::Array { .. }) => self.write_typed_constants("[", members, "]"),
            (ConstKind::Aggregate(members), TypeKind::Vector { .. }) => self.write_typed_constants("<", members, ">"),
            (ConstKind::Aggregate(members), TypeKind::Struct { packed: true, .. }) => {
                self.write_typed_constants("<{ ", members, " }>")
            }
            (ConstKind::Aggregate(members), _) => self.write_typed_constants("{ ", members, " }"),
            (ConstKind::Splat(element), _) => {
                let is_number = matches!(
                    context.const_kind(element),
                    ConstKind::Int(_) | ConstKind::WideInt(_) | ConstKind::Float(_)
                );
                self.write_splat(ty, element, is_number && context.features().splats);
            }
            (ConstKind::Expr(expr), _) => self.write_const_expr(ty, expr),
            (ConstKind::BlockAddress(address), _) => {
                let (function, index) = context.block_address_target(address);
                self.write_text("blockaddress(");
                self.write_global_name(function);
                self.write_text(", ");
                match self.numbering.labels.get(&address) {
                    Some(label) => self.out.extend_from_slice(label),
                    None => self.write_number_between("<block ", index as u64, ">"),
                }
                self.write_text(")");
            }
            (kind @ (ConstKind::DsoLocalEquivalent(global) | ConstKind::NoCfi(global)), _) => {
                self.write_text(if matches!(kind, ConstKind::NoCfi(_)) { "no_cfi " } else { "dso_local_equivalent " });
                self.write_constant(global);
            }
            (ConstKind::PtrAuth(parts), _) => {
                let stated = parts.iter().rposition(|&part| !context.is_zero(part)).map_or(0, |last| last + 1);
                self.write_typed_constants("ptrauth (", &parts[..stated.max(2).min(parts.len())], ")");
            }
            (ConstKind::InlineAsm(asm), _) => self.write_inline_asm(asm),
            _ => {
                self.unrepresentable =
                    Some(format!("a constant does not match its type `{}`", context.display_type(ty)))
            }
        }
    }

    /// Writes the vector of type `ty` whose elements all equal `element`.
    pub fn write_splat(&mut self, ty: Type, element: Const, prefers_keyword: bool) {
        let TypeKind::Vector { len, scalable, .. } = self.context.type_kind(ty) else {
            return self.write_constant(element);
        };
        if prefers_keyword
            || ((scalable || len > MAX_EXPANDED_SPLAT_LENGTH)
                && syntax::SPLAT_KEYWORD.contains(self.context.features().version))
        {
            self.write_typed_constants("splat (", &[element], ")");
        } else if scalable {
            let (context, poison) = (self.context, self.context.poison(ty));
            self.write_text("shufflevector (");
            self.write_type(ty);
            self.write_typed_constants(" insertelement (", &[poison, element, context.i32(0)], "), ");
            self.write_typed_constants("", &[poison, context.zero(context.with_scalar_type(ty, Type::I32))], ")");
        } else {
            self.write_text("<");
            self.write_joined(", ", (0..len).map(|_| element), Self::write_typed_constant);
            self.write_text(">");
        }
    }

    /// Writes `mask`. LLVM lists its elements even if they are all equal.
    pub fn write_shuffle_mask(&mut self, mask: Const) {
        let ConstKind::Splat(element) = self.context.const_kind(mask) else { return self.write_typed_constant(mask) };
        self.write_type(self.context.const_type(mask));
        self.write_text(" ");
        self.write_splat(self.context.const_type(mask), element, false);
    }

    fn write_const_expr(&mut self, ty: Type, ConstExpr { opcode, flags, operands, properties }: ConstExpr<'_>) {
        self.write_text(opcode.spelling());
        self.write_flags(flags);
        match properties {
            ConstExprProperties::Compare(predicate) => self.write_word(predicate.spelling()),
            ConstExprProperties::Gep { in_range: Some(InRange::Offsets(first, end)), .. } => {
                self.write_text(" inrange");
                self.write_offset_range((first, end));
            }
            _ => {}
        }
        self.write_text(" (");
        if let ConstExprProperties::Gep { source, .. } = properties {
            self.write_type(source);
            self.write_text(", ");
        }
        self.write_joined(", ", (0u32..).zip(operands), |emitter, (position, &operand)| {
            match (opcode, position, properties) {
                (Opcode::ExtractValue, 1.., _) | (Opcode::InsertValue, 2.., _) => emitter.write_integer(operand, false),
                (Opcode::ShuffleVector, 2, _) => emitter.write_shuffle_mask(operand),
                (_, 1.., ConstExprProperties::Gep { in_range: Some(InRange::Index(index)), .. })
                    if index == position - 1 =>
                {
                    emitter.write_typed_constants("inrange ", &[operand], "");
                }
                _ => emitter.write_typed_constant(operand),
            }
        });
        if opcode.is_cast() {
            self.write_text(" to ");
            self.write_type(ty);
        }
        self.write_text(")");
    }

    pub fn write_offset_range(&mut self, (first, end): (i64, i64)) {
        self.write_text("(");
        self.write_joined(", ", [first, end], Self::write_signed);
        self.write_text(")");
    }

    fn write_inline_asm(&mut self, asm: InlineAsm) {
        self.write_text("asm ");
        self.write_text_if(asm.side_effect, "sideeffect ");
        self.write_text_if(asm.align_stack, "alignstack ");
        self.write_text_if(asm.intel_dialect, "inteldialect ");
        self.write_text_if(asm.unwind, "unwind ");
        self.write_joined(", ", [asm.text, asm.constraints], Self::write_string);
    }
}
