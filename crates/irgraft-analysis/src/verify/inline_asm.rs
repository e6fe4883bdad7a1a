//! Calls to inline assembly: its constraints against its type and its arguments.

use bstr::ByteSlice;
use irgraft_ir::{AttrIndex, AttrKind, Call, InlineAsm, Opcode, Type, TypeKind};

use super::checker::SharedState;
use super::types::TypeProperties;
use super::versioned_rules::VersionedRule;
use super::violation::CheckResult;

/// The kind of one constraint. Constraints must appear in this order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ConstraintKind {
    Output,
    Input,
    Label,
    Clobber,
}

/// The role of one constraint, and whether its operand is the address of the value.
fn parse(constraint: &[u8]) -> Option<(ConstraintKind, bool)> {
    let (kind, rest) = match constraint {
        [b'=', rest @ ..] => (ConstraintKind::Output, rest),
        [b'!', rest @ ..] => (ConstraintKind::Label, rest),
        [b'~', rest @ ..] => (ConstraintKind::Clobber, Some(rest).filter(|rest| rest.starts_with(b"{"))?),
        rest => (ConstraintKind::Input, rest),
    };
    let (indirect, rest) = rest.strip_prefix(b"*").map_or((false, rest), |rest| (true, rest));
    let (modifiers, codes) = rest.split_at(rest.iter().position(|byte| !b"&%".contains(byte))?);
    let braces_close = codes.rfind_byte(b'{').is_none_or(|open| codes[open..].contains(&b'}'));
    (braces_close && (kind == ConstraintKind::Output || !modifiers.contains(&b'&'))).then_some((kind, indirect))
}

impl SharedState<'_> {
    pub fn check_inline_asm(&self, asm: InlineAsm, opcode: Opcode, call: &Call<'_>) -> CheckResult {
        ensure!(
            asm.signature == call.signature,
            "inline assembly is called with a type other than its own",
            label("it is {}", self.quote_type(asm.signature))
        );
        let Some(signature) = self.signature(asm.signature).filter(|signature| !signature.variadic) else {
            fail!("inline assembly cannot be variadic")
        };
        let all = self.text(asm.constraints);
        let (mut results, mut args, mut labels) = (0, 0, 0);
        let (mut outputs_over, mut clobbers_begun) = (false, false);
        for constraint in all.split_str(",").filter(|_| !all.is_empty()) {
            let Some((kind, indirect)) = parse(constraint) else {
                fail!("`{}` is not a constraint of inline assembly", constraint.as_bstr())
            };
            ensure!(
                if kind == ConstraintKind::Output {
                    !outputs_over
                } else {
                    !clobbers_begun || kind == ConstraintKind::Clobber
                },
                "the constraint `{}` is out of order",
                constraint.as_bstr(),
                label("outputs come first and clobbers last")
            );
            outputs_over |= kind != ConstraintKind::Output;
            match kind {
                ConstraintKind::Output if !indirect => results += 1,
                ConstraintKind::Output | ConstraintKind::Input => {
                    if let Some(&ty) = signature.params.get(args) {
                        let is_typed = self.has_attr(call.attributes, AttrIndex::Param(args), AttrKind::ElementType);
                        ensure!(
                            is_typed == indirect && (!indirect || self.is_scalar(ty, TypeProperties::POINTER)),
                            "argument {args} does not match the constraint `{}`",
                            constraint.as_bstr(),
                            label("an indirect operand, and no other, is a pointer with `elementtype`")
                        );
                    }
                    args += 1;
                }
                ConstraintKind::Label => labels += 1,
                ConstraintKind::Clobber => clobbers_begun = true,
            }
        }
        let result_fits = match self.type_kind(signature.result) {
            TypeKind::Struct { fields, .. } => results > 1 && fields.len() == results,
            _ => results == usize::from(signature.result != Type::VOID),
        };
        ensure!(
            result_fits,
            "inline assembly with {results} outputs cannot return {}",
            self.quote_type(signature.result)
        );
        ensure!(
            args == signature.params.len(),
            "inline assembly with {args} inputs is given {} arguments",
            signature.params.len()
        );
        // LLVM 14 passed the labels of a `callbr` as arguments.
        let targets = if opcode == Opcode::CallBr { call.successors.len().saturating_sub(1) } else { 0 };
        ensure!(
            labels == targets || labels == 0 && !self.enforces(VersionedRule::LabelConstraints),
            "inline assembly with {labels} labels is given {targets}",
            label("they are the indirect targets of a `callbr`")
        );
        Ok(())
    }
}
