//! Changing, replacing, moving and erasing instructions.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Editor;
use super::descriptors::is_well_formed;
use super::error::{EditError, Result, invalid};
use crate::body::uses::Strength;
use crate::list::NONE;
use crate::{
    AttrList, Bundle, CallProperties, CallingConvention, Flags, Inst, InstDescriptor, InstProperties, Node, Opcode,
    StringId, Type, Use, Value,
};

/// The mutable parts of a call, as passed to the closure of [`Editor::edit_call`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CallBuilder {
    /// The called operand.
    pub callee: Value,
    /// The function type at the call site.
    pub signature: Type,
    /// The arguments.
    pub args: Vec<Value>,
    /// The attributes at the call site.
    pub attributes: AttrList,
    /// The calling convention at the call site.
    pub convention: CallingConvention,
    /// The operand bundles, each with its name and inputs.
    pub bundles: Vec<(StringId, Vec<Value>)>,
    /// `tail`, fast-math flags and the like.
    pub flags: Flags,
}

impl Editor<'_> {
    pub(super) fn check_descriptor(&self, descriptor: InstDescriptor<'_>, operands: &[Value]) -> Result<()> {
        operands.iter().try_for_each(|&operand| self.check(operand).map(drop))?;
        if !self.owns_descriptor(descriptor) {
            return Err(EditError::ForeignId { kind: "type, attribute list or string in the descriptor" });
        }
        if is_well_formed(self, descriptor, operands) {
            return Ok(());
        }
        invalid!(
            "{} operands with flags `{}` and these properties are not a valid `{}`",
            operands.len(),
            descriptor.flags,
            descriptor.opcode
        )
    }

    /// Rejects `value` as a replacement for an operand of `user`, unless it has the same type and kind.
    fn check_operand(&self, Use { user, operand }: Use, value: Value) -> Result<()> {
        let Some(old) = self.operands(user).get(operand) else {
            return invalid!("`{}` has no operand {operand}", self.describe(user));
        };
        self.check_type(value, self.type_of(old))?;
        let is_case = self.opcode(user) == Opcode::Switch && operand > 0 && old.as_const().is_some();
        if old.as_block().is_some() != value.as_block().is_some() || (is_case && value.as_const().is_none()) {
            return invalid!("`{}` cannot be operand {operand} of `{}`", self.describe(value), self.describe(user));
        }
        Ok(())
    }

    /// Sets operand number `operand` of `inst`. [`redirect_edge`](Self::redirect_edge) also updates phis.
    ///
    /// # Errors
    /// If there is no such operand, or `value` does not have its type.
    pub fn set_operand(&mut self, inst: Inst, operand: usize, value: impl Into<Value>) -> Result<()> {
        let value = value.into();
        self.check(inst)?;
        self.check_operand(Use { user: inst, operand }, value)?;
        self.body.set_operand(inst.index, operand, value);
        Ok(())
    }

    #[inline]
    fn check_replacement(&self, old: Value, new: Value) -> Result<()> {
        self.check_type(new, self.type_of(self.check(old)?))?;
        let is_listed = match old {
            Value::Inst(_) | Value::Param(_) => true,
            Value::Const(constant) => constant.small_int().is_none() && self.int_bits(self.type_of(old)).is_none(),
            Value::Block(_) | Value::Metadata(_) => false,
        };
        if is_listed { Ok(()) } else { invalid!("the uses of `{}` cannot be replaced", self.describe(old)) }
    }

    /// Returns each operand that contains the constant `old` inside another constant, with its replacement.
    ///
    /// Only the operands for which `predicate` is true are considered.
    fn find_nested_uses(
        &self,
        old: Value,
        new: Value,
        mut predicate: impl FnMut(crate::Function<'_>, Use) -> bool,
    ) -> Result<Vec<(Use, Value)>> {
        let Value::Const(old) = old else { return Ok(Vec::new()) };
        // Substituting `poison` detects the uses for a replacement that is not a constant.
        let replacement = new.as_const().unwrap_or_else(|| self.poison(self.const_type(old)));
        let (mut replacements, mut nested_uses) = (FxHashMap::from_iter([(old, replacement)]), Vec::new());
        for (index, data) in (0..).zip(&self.body.insts) {
            let user = self.body.inst(index);
            for (operand, value) in self.body.operands_of(data).enumerate() {
                let Some(outer) = value.unwrapped().as_const().filter(|&outer| outer != old) else { continue };
                let replaced = Value::Const(self.substitute(outer, &mut replacements));
                if replaced == outer || !predicate(self.view(), Use { user, operand }) {
                    continue;
                }
                if value == outer && new.as_const().is_none() {
                    let [old, new, user] = [old.into(), new, user.into()].map(|value| self.describe(value));
                    return invalid!(
                        "cannot replace `{old}` with the non-constant `{new}` inside a constant operand of `{user}`; call `expand_constants` first"
                    );
                }
                nested_uses.push((Use { user, operand }, if value == outer { replaced } else { replaced.wrapped() }));
            }
        }
        Ok(nested_uses)
    }

    /// Replaces every use of `old` in this function with `new`, including uses in debug records.
    ///
    /// Takes time linear in the number of uses. If `old` is a global or another constant, uses inside constant
    /// expressions and aggregates are replaced too, which takes time linear in the size of the function.
    ///
    /// # Errors
    /// If the types differ, `old` is a block, an integer constant or metadata, or `old` is used inside a constant and
    /// `new` is not a constant.
    #[inline]
    pub fn replace_all_uses_with(&mut self, old: impl Into<Value>, new: impl Into<Value>) -> Result<()> {
        let (old, new) = (old.into(), new.into());
        self.check_replacement(old, new)?;
        if old != new {
            let nested_uses = self.find_nested_uses(old, new, |_, _| true)?;
            self.body.replace_uses(old, new, Strength::Use);
            self.body.replace_uses(old, new, Strength::WeakUse);
            for (used, value) in nested_uses {
                self.body.set_operand(used.user.index, used.operand, value);
            }
        }
        Ok(())
    }

    /// Replaces each use of `old` for which `predicate` is true with `new`, and returns the replacement count.
    ///
    /// # Errors
    /// As for [`replace_all_uses_with`](Self::replace_all_uses_with).
    pub fn replace_uses_if(
        &mut self,
        old: impl Into<Value>,
        new: impl Into<Value>,
        mut predicate: impl FnMut(crate::Function<'_>, Use) -> bool,
    ) -> Result<usize> {
        let (old, new) = (old.into(), new.into());
        self.check_replacement(old, new)?;
        let is_metadata = |used: Use| matches!(self.operands(used.user).at(used.operand), Value::Metadata(_));
        let mut selected =
            self.find_nested_uses(old, new, |function, used| !is_metadata(used) && predicate(function, used))?;
        selected.extend(self.view().uses(old).filter(|&used| predicate(self.view(), used)).map(|used| (used, new)));
        selected.iter().for_each(|&(used, value)| self.body.set_operand(used.user.index, used.operand, value));
        Ok(selected.len())
    }

    /// Replaces all uses of `inst` with `new`, and erases `inst`. An unnamed instruction `new` takes its name.
    ///
    /// # Errors
    /// If their types differ, or `new` is `inst` or uses it.
    pub fn replace(&mut self, inst: Inst, new: impl Into<Value>) -> Result<()> {
        let new = new.into();
        self.check_replacement(inst.into(), new)?;
        let uses_it =
            |user: &Inst| self.opcode(*user) != Opcode::Phi && self.operands(*user).any(|value| value == inst);
        if new == inst || new.as_inst().as_ref().is_some_and(uses_it) {
            return Err(EditError::StillUsed { value: self.describe(inst), user: self.describe(new) });
        }
        self.body.replace_uses(inst.into(), new, Strength::Use);
        self.body.replace_uses(inst.into(), new, Strength::WeakUse);
        if let Value::Inst(new) = new
            && self.body.insts[new.index()].name == NONE
        {
            self.body.insts[new.index()].name = std::mem::replace(&mut self.body.insts[inst.index()].name, NONE);
        }
        self.discard(inst);
        Ok(())
    }

    /// Erases an instruction or a debug record. Debug records that referenced `inst` then reference `poison`.
    ///
    /// Erasing a terminator does not update its successors' phis, so that another terminator can replace it.
    ///
    /// # Errors
    /// If another instruction uses `inst`.
    #[inline]
    pub fn erase(&mut self, inst: Inst) -> Result<()> {
        self.check(inst)?;
        if self.type_of(inst) != Type::VOID
            && let Some(user) = self.view().users(inst).find(|&user| user != inst)
        {
            return Err(EditError::StillUsed { value: self.describe(inst), user: self.describe(user) });
        }
        self.discard(inst);
        Ok(())
    }

    /// Erases `inst` without checks. The caller must erase all its users.
    #[inline]
    pub(super) fn discard(&mut self, inst: Inst) {
        let ty = self.type_of(inst);
        if ty != Type::VOID && self.body.uses_of(inst.into(), Strength::WeakUse).next().is_some() {
            self.body.replace_uses(inst.into(), self.poison(ty).into(), Strength::WeakUse);
        }
        self.body.release_name(inst.into());
        self.body.truncate_operands(inst.index, 0);
        self.body.unlink_inst(inst.index);
    }

    /// Replaces the opcode, properties and operands of `inst`. Its position, name, metadata and uses are preserved.
    ///
    /// # Errors
    /// If `descriptor` has another result type, or `operands` do not match `descriptor`.
    pub fn redefine(&mut self, inst: Inst, descriptor: InstDescriptor<'_>, operands: &[Value]) -> Result<()> {
        self.check_descriptor(descriptor, operands)?;
        self.check_type(inst, descriptor.ty)?;
        self.body.truncate_operands(inst.index, 0);
        self.body.define_inst(inst, descriptor, operands);
        Ok(())
    }

    /// Changes the callee, arguments, attributes or bundles of a `call`, `invoke` or `callbr` in place.
    ///
    /// # Errors
    /// If `inst` is not a call, or its arguments or result type would not match the new signature.
    pub fn edit_call(&mut self, inst: Inst, edit: impl FnOnce(&crate::Context, &mut CallBuilder)) -> Result<()> {
        self.check(inst)?;
        let Some(call) = self.as_call(inst) else { return invalid!("`{}` is not a call", self.describe(inst)) };
        let successors: SmallVec<_, 2> = call.successors.collect();
        let mut args = Vec::with_capacity(self.operands(inst).len() + 1);
        args.extend(call.args);
        let mut builder = CallBuilder {
            callee: call.callee,
            signature: call.signature,
            args,
            attributes: call.attributes,
            convention: call.convention,
            bundles: call.bundles().map(|(tag, inputs)| (tag, inputs.collect())).collect(),
            flags: self.flags(inst),
        };
        edit(self, &mut builder);
        let CallBuilder { callee, signature, args: mut operands, attributes, convention, bundles, flags } = builder;
        let parts = self.check_arity(signature, operands.len())?;
        operands.iter().zip(parts.params).try_for_each(|(&arg, &ty)| self.check_type(arg, ty).map(drop))?;
        let (result, arg_count) = (parts.result, operands.len() as u32);
        let heads: Vec<_> =
            bundles.iter().map(|(tag, inputs)| Bundle { tag: *tag, len: inputs.len() as u32 }).collect();
        operands.extend(bundles.into_iter().flat_map(|bundle| bundle.1).chain(successors).chain([callee]));
        let properties =
            InstProperties::Call(CallProperties { signature, attributes, convention, arg_count, bundles: &heads });
        self.redefine(inst, InstDescriptor { opcode: self.opcode(inst), ty: result, flags, properties }, &operands)
    }

    pub(super) fn check_arity(&self, signature: Type, count: usize) -> Result<crate::Signature<'_>> {
        self.check_id(signature, "type")?;
        match self.signature(signature) {
            Some(parts) if count == parts.params.len() || (parts.variadic && count > parts.params.len()) => Ok(parts),
            _ => invalid!("`{}` cannot be called with {count} arguments", self.display_type(signature)),
        }
    }

    /// Sets the flags of `inst`, such as `nsw` or `volatile`.
    ///
    /// # Errors
    /// If the opcode of `inst` does not allow `flags`.
    pub fn set_flags(&mut self, inst: Inst, flags: Flags) -> Result<()> {
        self.check(inst)?;
        if !self.opcode(inst).allowed_flags().contains(flags) {
            return invalid!("`{}` does not allow the flags `{flags}`", self.opcode(inst));
        }
        self.body.insts[inst.index()].flags = flags;
        Ok(())
    }

    /// Sets or removes the metadata attachment of `inst` with the kind `name`, such as `dbg` or `tbaa`.
    ///
    /// # Errors
    /// If `inst` is not in this function, or is a debug record that would lose its location or gain other metadata.
    pub fn set_attachment(&mut self, inst: Inst, name: &str, node: Option<Node>) -> Result<()> {
        self.check(inst)?;
        self.check_id(node, "metadata node")?;
        let kind = self.intern_string(name);
        match node {
            _ if self.opcode(inst).is_debug_record() && node.is_some() != (kind == StringId::DBG) => {
                return invalid!(
                    "cannot change `!{name}`: a debug record requires `!dbg` and allows no other attachment"
                );
            }
            Some(node) => self.body.attach(inst.index, kind, node),
            None if kind == StringId::DBG => self.body.insts[inst.index()].location = NONE,
            None => {
                let kept: SmallVec<_, 4> = self.view().attachments(inst).filter(|other| other.0 != kind).collect();
                self.body.insts[inst.index()].attachments = NONE;
                kept.into_iter().for_each(|(kind, node)| self.body.attach(inst.index, kind, node));
            }
        }
        Ok(())
    }

    /// Moves `inst` to immediately before `next`, which may be in another block.
    ///
    /// # Errors
    /// If `inst` or `next` is not in this function.
    pub fn move_before(&mut self, inst: Inst, next: Inst) -> Result<()> {
        self.check(inst)?;
        self.check(next)?;
        if inst != next {
            self.body.unlink_inst(inst.index);
            self.body.insert_inst(inst.index, self.body.insts[next.index()].block, next.index);
        }
        Ok(())
    }

    /// Creates a `!DIArgList` of constants, results and parameters, for use as the location of a debug record.
    ///
    /// # Errors
    /// If one of `values` is not in this function, or is a block or metadata.
    pub fn new_arg_list(&mut self, values: &[Value]) -> Result<Value> {
        for value in values {
            if let Value::Block(_) | Value::Metadata(_) = self.check(value.unwrapped())? {
                return invalid!("`{}` is not allowed in a `!DIArgList`", self.describe(*value));
            }
        }
        Ok(Value::Metadata(crate::MetadataValue::ArgList(self.body.new_arg_list(values))))
    }
}
