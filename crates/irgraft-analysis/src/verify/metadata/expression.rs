//! `DIExpression`s, and the fragments of variables that they describe.

use irgraft_ir::{Field, Metadata, NodeKind, NodeView, NumberNames};

use crate::verify::checker::{Checker, SharedState};
use crate::verify::violation::CheckResult;

const SWAP: u64 = 0x16;
const REGISTERS: std::ops::RangeInclusive<u64> = 0x50..=0x8f;
const STACK_VALUE: u64 = 0x9f;
const FRAGMENT: u64 = 0x1000;
const ENTRY_VALUE: u64 = 0x1003;
const ARG: u64 = 0x1005;
/// The opcodes of LLVM's extension operations.
const EXTENSIONS: std::ops::Range<u64> = 0x1000..0x1100;

/// Returns the number of arguments of `operation`, if LLVM accepts it in IR.
fn arity(operation: u64) -> Option<usize> {
    Some(match NumberNames::OPERATIONS.name(operation)? {
        "LLVM_fragment" | "LLVM_convert" | "LLVM_extract_bits_sext" | "LLVM_extract_bits_zext" | "bregx" => 2,
        "LLVM_arg" | "LLVM_entry_value" | "LLVM_tag_offset" | "constu" | "consts" | "plus_uconst" | "deref_size"
        | "regx" => 1,
        "stack_value"
        | "deref"
        | "xderef"
        | "plus"
        | "minus"
        | "mul"
        | "div"
        | "mod"
        | "neg"
        | "abs"
        | "and"
        | "or"
        | "xor"
        | "not"
        | "shl"
        | "shr"
        | "shra"
        | "eq"
        | "ne"
        | "lt"
        | "le"
        | "gt"
        | "ge"
        | "lit0"
        | "dup"
        | "swap"
        | "over"
        | "rot"
        | "push_object_address"
        | "LLVM_implicit_pointer" => 0,
        _ => return None,
    })
}

/// The position of each operation of `expression`, as far as they can be told from arguments.
fn positions(expression: NodeView<'_>) -> impl Iterator<Item = usize> {
    let next = move |&at: &usize| Some(at + 1 + arity(expression.element(at).as_int()?)?);
    std::iter::successors(Some(0), next).take_while(move |&at| at < expression.elements().len())
}

/// Returns whether `expression` refers to the value on entry to the function.
#[inline]
pub(in crate::verify) fn is_entry_value(expression: NodeView<'_>) -> bool {
    expression.element(0) == Metadata::Int(ENTRY_VALUE)
}

impl Checker<'_> {
    pub(super) fn check_expression(&mut self, view: NodeView<'_>) -> CheckResult {
        let (module, len) = (self.module, view.elements().len());
        for element in view.elements() {
            if let Metadata::Word(word) = element {
                self.report_unknown(format_args!("word `{}`", module.text(word)));
            }
        }
        let number = |at| view.element(at).as_int();
        for at in positions(view) {
            let Some(operation) = number(at).filter(|operation| !REGISTERS.contains(operation)) else { break };
            let name = || {
                NumberNames::OPERATIONS.name(operation).map_or(operation.to_string(), |name| format!("DW_OP_{name}"))
            };
            let Some(end) = arity(operation).map(|arguments| at + 1 + arguments) else {
                ensure!(EXTENSIONS.contains(&operation), "a `DIExpression` cannot contain `{}`", name());
                self.report_unknown(format_args!("operation {operation:#x} of `DIExpression`"));
                break;
            };
            self.check_version(
                std::fmt::from_fn(|out| write!(out, "`{}`", name())),
                NumberNames::OPERATIONS.versions(operation),
            )?;
            ensure!(end <= len, "`{}` lacks an argument", name());
            match operation {
                FRAGMENT => ensure!(end == len, "`{}` must come last", name()),
                STACK_VALUE => {
                    ensure!(end == len || number(end) == Some(FRAGMENT), "only a fragment can follow `{}`", name())
                }
                SWAP => ensure!(len > 1, "`{}` needs two values", name()),
                ENTRY_VALUE => {
                    let first = if (number(0), number(1)) == (Some(ARG), Some(0)) { 2 } else { 0 };
                    ensure!(
                        at == first && number(at + 1) == Some(1),
                        "`{}` must come first and cover one operation",
                        name()
                    );
                    break;
                }
                _ => {}
            }
        }
        Ok(())
    }
}

impl SharedState<'_> {
    /// Rejects an `expression` for a fragment that is not a proper part of `variable`.
    #[inline]
    pub(in crate::verify) fn check_fragment(&self, variable: NodeView<'_>, expression: NodeView<'_>) -> CheckResult {
        let Some(at) = expression.elements().len().checked_sub(3) else { return Ok(()) };
        if expression.element(at) != Metadata::Int(FRAGMENT) || positions(expression).last() != Some(at) {
            return Ok(());
        }
        let [offset, bits] = [at + 1, at + 2].map(|at| expression.element(at).as_int().unwrap_or(0));
        let Some(whole) = self.size_of_variable(variable) else { return Ok(()) };
        ensure!(
            offset.saturating_add(bits) <= whole,
            "a fragment is outside its variable",
            label("it has {bits} bits from bit {offset}, and the variable {whole}")
        );
        ensure!(bits != whole, "a fragment covers its whole variable");
        Ok(())
    }

    fn size_of_variable(&self, variable: NodeView<'_>) -> Option<u64> {
        /// More typedefs and qualifiers than any compiler stacks up, and so the sign of a cycle.
        const MAX_TYPE_CHAIN_LENGTH: usize = 1000;
        let base = |ty: &NodeView<'_>| ty.node(Field::BaseType).filter(|_| ty.kind() == NodeKind::DerivedType);
        let types =
            std::iter::successors(variable.node(Field::Type).map(|ty| self.node(ty)), |ty| Some(self.node(base(ty)?)));
        types.take(MAX_TYPE_CHAIN_LENGTH).map(|ty| ty.int(Field::Size)).find(|&bits| bits != 0)
    }
}
