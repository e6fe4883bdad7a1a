//! Lifetime markers. Since LLVM 22 they have no size, and their operand must be an `alloca`.

use irgraft_ir::{Editor, Function, Inst, InstKind, Opcode, TypeKind, Value};

use crate::convert::report::Findings;
use crate::error::Result;

/// Returns the size in bytes of the `alloca` `pointer`, or -1 if it is not constant.
pub fn get_object_size(function: Function<'_>, pointer: Value) -> i64 {
    let compute = || {
        let InstKind::Alloca { allocated, count, .. } = function.kind(pointer.as_inst()?) else { return None };
        let is_scalable = |ty| matches!(function.type_kind(ty), TypeKind::Vector { scalable: true, .. });
        let has_fixed_size = !is_scalable(allocated) && !function.subtypes(allocated).take(1).any(is_scalable);
        let element_size = function.layout_of(allocated).filter(|_| has_fixed_size)?.size;
        element_size.checked_mul(function.unsigned_value(count.as_const()?)?)?.try_into().ok()
    };
    compute().unwrap_or(-1)
}

/// Returns the `alloca` whose start `pointer` addresses.
fn find_alloca(function: Function<'_>, pointer: Value) -> Option<Inst> {
    let is_zero = |index: Value| index.as_const().is_some_and(|index| function.is_zero(index));
    let get_base = |&inst: &Inst| match function.kind(inst) {
        InstKind::GetElementPtr { base, mut indices, .. } => indices.all(is_zero).then_some(base.as_inst()?),
        InstKind::Cast { opcode: Opcode::BitCast, value, .. } => value.as_inst(),
        _ => None,
    };
    // Unreachable code may contain a cycle.
    let mut bases = std::iter::successors(pointer.as_inst(), get_base).take(function.inst_count());
    bases.find(|&inst| function.opcode(inst) == Opcode::Alloca)
}

/// Makes each of `markers` take its `alloca` directly. If one has none, all are erased, since it may pair with any.
pub fn restrict_to_allocas(editor: &mut Editor<'_>, markers: &[Inst], findings: &mut Findings) -> Result<()> {
    let locate = |&marker: &Inst| {
        let args = editor.as_call(marker)?.args;
        let last_index = args.len().checked_sub(1)?;
        Some((marker, last_index, find_alloca(editor.view(), args.at(last_index))?))
    };
    match markers.iter().map(locate).collect::<Option<Vec<_>>>() {
        Some(located) => {
            located.into_iter().try_for_each(|(marker, index, alloca)| editor.set_operand(marker, index, alloca))
        }
        None => markers.iter().try_for_each(|&marker| {
            findings.weaken("intrinsic", "llvm.lifetime");
            editor.erase(marker)
        }),
    }
}
