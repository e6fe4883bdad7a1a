//! Expands constant expressions to instructions.
//!
//! ```text
//! store i8 0, ptr getelementptr (i8, ptr @g, i64 4)   =>   %0 = getelementptr i8, ptr @g, i64 4
//!                                                          store i8 0, ptr %0
//! ```

use bstr::ByteSlice;
use irgraft_ir::{
    AttrIndex, AttrKind, Block, Builder, Const, ConstExpr, ConstExprProperties, ConstKind, Context, Editor, Function,
    Inst, InstDescriptor, InstProperties, Opcode, TypeKind, Use, Value,
};
use rustc_hash::FxHashMap;

use crate::error::Result;

/// Adds the expansion of constant expressions to [`Editor`].
pub trait ExpandConstants {
    /// Replaces the constant expressions that `predicate` selects with instructions, and returns the number of
    /// operands that changed.
    ///
    /// An expression or aggregate that contains a selected constant is expanded too. So selecting a global turns all
    /// its uses in the function into direct operands. Operands that LLVM requires to be constant are skipped: those of
    /// exception pads, `immarg` arguments, immediates of inline assembly, and metadata.
    ///
    /// ```
    /// # use irgraft::prelude::*;
    /// let mut module = irgraft::parse("@g = global i64 0  define i64 @f() { ret i64 ptrtoint (ptr @g to i64) }")?;
    /// let mut function = module.edit(module.definitions()[0])?;
    /// assert_eq!(function.expand_constants(|_, _| true)?, 1);
    /// assert_eq!(function.opcode(function.all_insts().next().unwrap()), Opcode::PtrToInt);
    /// # Ok::<(), PassError>(())
    /// ```
    ///
    /// # Errors
    /// If the function is malformed, so that an instruction cannot be inserted before a use.
    #[doc(alias = "convertUsersOfConstantsToInstructions", alias = "getAsInstruction")]
    fn expand_constants(&mut self, predicate: impl FnMut(&Context, Const) -> bool) -> Result<usize>;
}

impl ExpandConstants for Editor<'_> {
    fn expand_constants(&mut self, predicate: impl FnMut(&Context, Const) -> bool) -> Result<usize> {
        let mut expander = Expander { predicate, selected: FxHashMap::default(), expansions: FxHashMap::default() };
        let mut operand_count = 0;
        let mut uses = self.view().find_constant_uses(|constant| expander.needs_expansion(self, constant));
        uses.dedup_by_key(|(used, _)| used.user);
        for (Use { user, .. }, _) in uses {
            // Splitting an edge can remove operands from a phi, so the operand count is read in every iteration.
            for operand in 0.. {
                let Some(value) = self.operands(user).get(operand) else { break };
                let used = Use { user, operand };
                let Value::Const(constant) = value else { continue };
                if expander.needs_expansion(self, constant) && !requires_constant(self.view(), used) {
                    let next = find_insertion_point(self, used, constant)?;
                    let value = expander.expand(&mut self.before(next)?, next, constant)?;
                    self.set_operand(user, operand, value)?;
                    operand_count += 1;
                }
            }
        }
        Ok(operand_count)
    }
}

/// Returns whether the inline-assembly `constraints` allow only an immediate for argument `index`.
fn is_immediate_constraint(constraints: &[u8], index: usize) -> bool {
    let has_argument =
        |code: &&[u8]| !matches!(code, [b'~' | b'!', ..]) && (!code.starts_with(b"=") || code.contains(&b'*'));
    let code = constraints.split_str(",").filter(has_argument).nth(index).unwrap_or_default();
    code.find_byteset("insSX").is_some() && code.find_byteset("rm{").is_none()
}

/// Returns whether LLVM requires the given operand of an instruction of `function` to be a constant.
#[doc(alias = "canReplaceOperandWithVariable")]
pub fn requires_constant(function: Function<'_>, Use { user, operand }: Use) -> bool {
    let Some(call) = function.as_call(user) else {
        let opcode = function.opcode(user);
        return opcode.is_exception_pad() || (opcode == Opcode::ShuffleVector && operand == 2);
    };
    if let Some(assembly) = function.called_assembly(&call) {
        return is_immediate_constraint(function.text(assembly.constraints), operand);
    }
    function
        .called_intrinsic(user)
        .is_some_and(|name| name.starts_with(b"eh.typeid.for") || operand + 1 == function.operands(user).len())
        || function.call_has_attr(&call, AttrIndex::Param(operand), AttrKind::ImmArg)
}

/// Returns whether evaluating `constant` may trap. Only LLVM 14 has constant divisions.
fn may_trap(context: &Context, constant: Const) -> bool {
    use Opcode::{SDiv, SRem, UDiv, URem};
    let (mut worklist, mut visited) = (vec![constant], rustc_hash::FxHashSet::default());
    while let Some(constant) = worklist.pop() {
        if let ConstKind::Expr(ConstExpr { opcode: SDiv | SRem | UDiv | URem, .. }) = context.const_kind(constant) {
            return true;
        }
        worklist.extend(context.const_operands(constant).iter().filter(|&&operand| visited.insert(operand)));
    }
    false
}

/// Returns the instruction before which `constant` must be computed for `used`.
fn find_insertion_point(function: &mut Editor<'_>, Use { user, operand }: Use, constant: Const) -> Result<Inst> {
    if function.opcode(user) != Opcode::Phi {
        return Ok(user);
    }
    let mut predecessor: Block =
        function.operands(user).at(operand + 1).as_block().expect("a phi pairs values with blocks");
    if may_trap(function, constant)
        && let Some(block) = function.block_of(user)
    {
        predecessor = function.split_edge(predecessor, block).unwrap_or(predecessor);
    }
    // A `catchswitch` block has no insertion point, but the entry block dominates it.
    let terminator = function.terminator(predecessor).filter(|&last| function.opcode(last) != Opcode::CatchSwitch);
    Ok(terminator.or_else(|| function.terminator(function.entry())).unwrap_or(user))
}

/// Recurses no deeper than `limits::MAX_NESTING_DEPTH`.
struct Expander<P> {
    predicate: P,
    /// Whether each visited constant is selected or contains a selected constant.
    selected: FxHashMap<Const, bool>,
    /// The expansion of a constant before an instruction. Parallel edges into a phi must share one value.
    expansions: FxHashMap<(Inst, Const), Value>,
}

impl<P: FnMut(&Context, Const) -> bool> Expander<P> {
    fn is_selected(&mut self, context: &Context, constant: Const) -> bool {
        if let Some(&is_selected) = self.selected.get(&constant) {
            return is_selected;
        }
        let is_selected = (self.predicate)(context, constant) || self.contains_selected(context, constant);
        self.selected.insert(constant, is_selected);
        is_selected
    }

    fn contains_selected(&mut self, context: &Context, constant: Const) -> bool {
        matches!(context.const_kind(constant), ConstKind::Expr(_) | ConstKind::Aggregate(_) | ConstKind::Splat(_))
            && context.const_operands(constant).iter().any(|&operand| self.is_selected(context, operand))
    }

    /// Returns whether `constant` is a selected expression, or an aggregate with a member that must be an operand.
    fn needs_expansion(&mut self, context: &Context, constant: Const) -> bool {
        if constant.index().is_none() {
            return false;
        }
        match context.const_kind(constant) {
            ConstKind::Expr(_) => self.is_selected(context, constant),
            ConstKind::Aggregate(_) | ConstKind::Splat(_) => {
                self.is_selected(context, constant)
                    && context.const_operands(constant).iter().any(|&member| self.needs_insertion(context, member))
            }
            _ => false,
        }
    }

    /// Returns whether the aggregate member `member` must be inserted by an instruction.
    fn needs_insertion(&mut self, context: &Context, member: Const) -> bool {
        if member.as_global().is_some() {
            self.is_selected(context, member)
        } else {
            self.needs_expansion(context, member)
        }
    }

    fn expand(&mut self, builder: &mut Builder<'_, '_>, next: Inst, constant: Const) -> Result<Value> {
        if !self.needs_expansion(builder, constant) {
            return Ok(constant.into());
        }
        if let Some(&value) = self.expansions.get(&(next, constant)) {
            return Ok(value);
        }
        let operands = builder.const_operands(constant).to_vec();
        let value = match builder.const_kind(constant) {
            ConstKind::Expr(ConstExpr { opcode, flags, properties, .. }) => {
                let expression = ConstExpr { opcode, flags, properties, operands: &operands };
                self.expand_expression(builder, next, constant, expression)?
            }
            ConstKind::Splat(element) => self.expand_splat(builder, next, constant, element)?,
            _ => self.expand_aggregate(builder, next, constant, &operands)?,
        };
        self.expansions.insert((next, constant), value);
        Ok(value)
    }

    fn expand_expression(
        &mut self,
        builder: &mut Builder<'_, '_>,
        next: Inst,
        constant: Const,
        expression: ConstExpr<'_>,
    ) -> Result<Value> {
        let ConstExpr { opcode, flags, operands, properties } = expression;
        let value_count = match opcode {
            Opcode::ExtractValue => 1,
            Opcode::InsertValue => 2,
            _ => operands.len(),
        };
        let (operands, indices) = operands.split_at(value_count);
        let indices: Vec<_> = indices.iter().filter_map(|&index| Some(builder.unsigned_value(index)? as u32)).collect();
        let properties = match properties {
            ConstExprProperties::Compare(predicate) => InstProperties::Compare(predicate),
            ConstExprProperties::Gep { source, .. } => InstProperties::Gep(source),
            _ if indices.is_empty() => InstProperties::None,
            _ => InstProperties::Indices(&indices),
        };
        let operands =
            operands.iter().map(|&operand| self.expand(builder, next, operand)).collect::<Result<Vec<_>>>()?;
        let descriptor = InstDescriptor { opcode, ty: builder.const_type(constant), flags, properties };
        builder.insert(descriptor, &operands).map(Value::Inst)
    }

    fn expand_splat(
        &mut self,
        builder: &mut Builder<'_, '_>,
        next: Inst,
        constant: Const,
        element: Const,
    ) -> Result<Value> {
        let (ty, element) = (builder.const_type(constant), self.expand(builder, next, element)?);
        let (poison, first_index) = (builder.poison(ty).into(), builder.i32(0).into());
        let vector = builder.insert(InstDescriptor::new(Opcode::InsertElement, ty), &[poison, element, first_index])?;
        let mask = builder.zero(builder.with_scalar_type(ty, irgraft_ir::Type::I32)).into();
        builder.insert(InstDescriptor::new(Opcode::ShuffleVector, ty), &[vector.into(), poison, mask]).map(Value::Inst)
    }

    fn expand_aggregate(
        &mut self,
        builder: &mut Builder<'_, '_>,
        next: Inst,
        constant: Const,
        members: &[Const],
    ) -> Result<Value> {
        let (ty, mut remaining, mut inserted) = (builder.const_type(constant), members.to_vec(), Vec::new());
        for (index, member) in (0..).zip(&mut remaining) {
            if self.needs_insertion(builder, *member) {
                inserted.push((index, std::mem::replace(member, builder.poison(builder.const_type(*member)))));
            }
        }
        let mut aggregate = Value::Const(builder.constant(ty, ConstKind::Aggregate(&remaining)));
        for (index, member) in inserted {
            let member = self.expand(builder, next, member)?;
            aggregate = Value::Inst(if let TypeKind::Vector { .. } = builder.type_kind(ty) {
                let operands = [aggregate, member, builder.i64(i64::from(index)).into()];
                builder.insert(InstDescriptor::new(Opcode::InsertElement, ty), &operands)?
            } else {
                builder.insert_value(aggregate, member, &[index])?
            });
        }
        Ok(aggregate)
    }
}
