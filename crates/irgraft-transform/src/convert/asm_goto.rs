//! `callbr` of inline assembly.
//!
//! LLVM 14 passes each label as a `blockaddress` argument, where later versions have a `!i` constraint. Before LLVM 17
//! the outputs are not available at the labels, so a statement that uses them there becomes a plain call that also
//! returns the index of the label.

use bstr::{BString, ByteSlice, ByteVec};
use irgraft_ir::{
    Architecture, AttrSet, Block, Callee, ConstKind, Context, Editor, Function, InlineAsm, Inst, IntoCallee, Opcode,
    Type, Value,
};

use super::values::build_aggregate;
use crate::error::{Result, invalid};

/// One `callbr`, taken apart.
struct AsmGoto {
    assembly: InlineAsm,
    constraints: Vec<BString>,
    /// Each argument with its attributes.
    args: Vec<(Value, AttrSet)>,
    /// The fall-through block, then the labels.
    successors: Vec<Block>,
}

fn is_label(constraint: &[u8]) -> bool {
    constraint.starts_with(b"!")
}

fn has_argument(constraint: &[u8]) -> bool {
    !matches!(constraint, [b'!' | b'~', ..]) && (!constraint.starts_with(b"=") || constraint.starts_with(b"=*"))
}

/// Converts the `callbr` `inst` to the module's version.
pub fn convert(editor: &mut Editor<'_>, inst: Inst) -> Result<()> {
    let Some(mut statement) = AsmGoto::from_inst(editor.view(), inst) else { return Ok(()) };
    let (target, has_labels) = (editor.features().version, statement.constraints.iter().any(|code| is_label(code)));
    if has_labels && target < 17 && !statement.is_valid_before_17(editor.view(), inst) {
        return statement.replace_with_switch(editor, inst);
    }
    match (has_labels, target >= 15) {
        (true, false) => statement.pass_labels_as_arguments(editor)?,
        (false, true) => statement.pass_labels_as_constraints(editor.view())?,
        _ => return Ok(()),
    }
    statement.redefine_call(editor, inst, editor.type_of(inst))
}

impl AsmGoto {
    fn from_inst(function: Function<'_>, inst: Inst) -> Option<Self> {
        let call = function.as_call(inst)?;
        let ConstKind::InlineAsm(assembly) = function.const_kind(call.callee.as_const()?) else { return None };
        let constraints = function.text(assembly.constraints).split_str(",").filter(|code| !code.is_empty());
        let param_sets = function.attr_sets(call.attributes).iter().skip(2).copied();
        Some(Self {
            assembly,
            constraints: constraints.map(BString::from).collect(),
            args: call.args.zip(param_sets.chain(std::iter::repeat(AttrSet::EMPTY))).collect(),
            successors: call.successors.filter_map(Value::as_block).collect(),
        })
    }

    fn callee(&self, editor: &Editor<'_>, result: Type) -> Result<Callee> {
        let params: Vec<_> = self.args.iter().map(|arg| editor.type_of(arg.0)).collect();
        let constraints = editor.intern_string(bstr::join(",", &self.constraints));
        InlineAsm { signature: editor.function_type(result, &params), constraints, ..self.assembly }.into_callee(editor)
    }

    /// Gives the call `inst` this assembly and these arguments.
    fn redefine_call(&self, editor: &mut Editor<'_>, inst: Inst, result: Type) -> Result<()> {
        let callee = self.callee(editor, result)?;
        editor.edit_call(inst, |context, call| {
            let function_set = context.attr_sets(call.attributes).first().copied().unwrap_or_default();
            let sets = [function_set, AttrSet::EMPTY].into_iter().chain(self.args.iter().map(|arg| arg.1));
            call.attributes = context.attr_list(&sets.collect::<Vec<_>>());
            call.args = self.args.iter().map(|arg| arg.0).collect();
            (call.callee, call.signature) = (callee.address, callee.signature);
        })
    }

    fn pass_labels_as_arguments(&mut self, editor: &mut Editor<'_>) -> Result<()> {
        let (mut labels, mut arg_index) = (self.successors[1..].iter(), 0);
        for constraint in &mut self.constraints {
            if is_label(constraint)
                && let Some(&label) = labels.next()
            {
                *constraint = "i".into();
                self.args.insert(arg_index, (editor.block_address(label)?.into(), AttrSet::EMPTY));
            }
            arg_index += usize::from(has_argument(constraint));
        }
        Ok(())
    }

    fn pass_labels_as_constraints(&mut self, function: Function<'_>) -> Result<()> {
        // The labels are the last arguments that are their addresses, since an input may be such an address too.
        let mut constraints = self.constraints.iter_mut().filter(|code| has_argument(code)).rev();
        let mut arg_indices = (0..self.args.len()).rev();
        for &label in self.successors[1..].iter().rev() {
            let address = function.addressed_blocks().find(|entry| entry.0 == label).map(|entry| Value::Const(entry.1));
            let mut pairs = arg_indices.by_ref().zip(constraints.by_ref());
            let Some((index, constraint)) = pairs.find(|&(index, _)| Some(self.args[index].0) == address) else {
                return invalid!("`callbr` has no `blockaddress` argument for `{}`", function.describe(label));
            };
            *constraint = "!i".into();
            self.args.remove(index);
        }
        Ok(())
    }

    /// Returns whether the successors are distinct, and the outputs are used only after falling through.
    fn is_valid_before_17(&self, function: Function<'_>, inst: Inst) -> bool {
        let (fallthrough, dominators) = (self.successors[0], std::cell::LazyCell::new(|| function.dominators()));
        let is_after_fallthrough = |user| {
            function.opcode(user) != Opcode::Phi
                && function.predecessors(fallthrough).count() == 1
                && function.block_of(user).is_some_and(|block| dominators.dominates(fallthrough, block))
        };
        self.successors.iter().collect::<rustc_hash::FxHashSet<_>>().len() == self.successors.len()
            && (function.type_of(inst) == Type::VOID || function.users(inst).all(is_after_fallthrough))
    }

    /// Replaces `inst` with a call in which each label sets a further output, and a `switch` on that output.
    fn replace_with_switch(mut self, editor: &mut Editor<'_>, inst: Inst) -> Result<()> {
        let selector_index = self.constraints.iter().take_while(|code| code.starts_with(b"=")).count();
        let text = self.build_selector_template(editor, selector_index)?;
        self.assembly = InlineAsm { text: editor.intern_string(text), side_effect: true, ..self.assembly };
        let output_count = self.constraints[..selector_index].iter().filter(|code| !has_argument(code)).count();
        self.constraints.retain(|code| !is_label(code));
        self.constraints.insert(selector_index, "=r".into());

        let old_type = editor.type_of(inst);
        let mut outputs: Vec<_> = if output_count == 1 { vec![old_type] } else { editor.subtypes(old_type).collect() };
        outputs.push(Type::I32);
        let result = if output_count == 0 { Type::I32 } else { editor.struct_type(&outputs) };
        let callee = self.callee(editor, result)?;
        let builder = &mut editor.before(inst)?;
        let (block, call) =
            (builder.block(), builder.call(callee, self.args.iter().map(|arg| arg.0).collect::<Vec<_>>())?);
        let selector = if output_count == 0 { call } else { builder.extract_value(call, &[output_count as u32])? };
        let old_result = match output_count {
            0 => None,
            1 => Some(builder.extract_value(call, &[0])?.into()),
            _ => Some(build_aggregate(builder, old_type, |builder, index, _| {
                Ok(builder.extract_value(call, &[index])?.into())
            })?),
        };
        self.redefine_call(editor, call, result)?;
        old_result.into_iter().try_for_each(|value: Value| editor.replace_all_uses_with(inst, value))?;
        let cases: Vec<_> =
            (1..).zip(&self.successors[1..]).map(|(number, &label)| (editor.i32(number), label)).collect();
        editor.replace_terminator(block)?.switch(selector, self.successors[0], &cases).map(drop)
    }

    /// Returns the template with local labels, each of which stores its number in operand `selector_index`.
    fn build_selector_template(&self, context: &Context, selector_index: usize) -> Result<BString> {
        let local_label = |number: usize| format!("${{:private}}asm_goto${{:uid}}_{number}");
        let (set_selector, jump) = match context.target().architecture() {
            Architecture::X86 | Architecture::X86_64 if self.assembly.intel_dialect => ("mov ${R}, N", "jmp"),
            Architecture::X86 | Architecture::X86_64 => ("movl $$N, ${R}", "jmp"),
            Architecture::AArch64 => ("mov ${R:w}, #N", "b"),
            Architecture::Arm => ("mov ${R}, #N", "b"),
            Architecture::Riscv32 | Architecture::Riscv64 => ("li ${R}, N", "j"),
            _ => {
                return invalid!(
                    "a `callbr` with outputs at its labels, or with duplicate labels, needs LLVM 17 or later"
                );
            }
        };
        let mut text = rewrite_operand_references(context.text(self.assembly.text), |index, modifier| {
            let labels_before = self.constraints.iter().take(index).filter(|code| is_label(code)).count();
            match self.constraints.get(index) {
                Some(code) if is_label(code) => local_label(labels_before + 1),
                _ => format!(
                    "${{{}{}}}",
                    index - labels_before + usize::from(index >= selector_index),
                    modifier.as_bstr()
                ),
            }
        });
        let end = local_label(0);
        for number in 0..self.successors.len() {
            if number > 0 {
                text.push_str(format!("\n\t{jump} {end}\n{}:", local_label(number)));
            }
            text.push_str("\n\t");
            text.push_str(set_selector.replace('N', &number.to_string()).replace('R', &selector_index.to_string()));
        }
        text.push_str(format!("\n{end}:"));
        Ok(text)
    }
}

/// Replaces each `$N`, `${N}` and `${N:m}` in `template` with the result of `replace` for `N` and `:m`.
fn rewrite_operand_references(template: &[u8], replace: impl Fn(usize, &[u8]) -> String) -> BString {
    let (mut rewritten, mut rest) = (BString::default(), template);
    while let Some((before, after)) = rest.split_once_str("$") {
        rewritten.push_str(before);
        let braced = after.strip_prefix(b"{").and_then(|inner| inner.split_once_str("}"));
        let reference = braced.map_or(after, |parts| parts.0);
        let (digits, suffix) = reference.split_at(reference.iter().take_while(|byte| byte.is_ascii_digit()).count());
        if let Some(index) = digits.to_str().ok().and_then(|digits| digits.parse().ok()) {
            rewritten.push_str(replace(index, if braced.is_some() { suffix } else { b"" }));
            rest = braced.map_or(suffix, |parts| parts.1);
        } else {
            // The next byte is copied too, so that `$$1` is not taken for an operand.
            let (escaped, following) = after.split_at(after.len().min(1));
            rewritten.push(b'$');
            rewritten.push_str(escaped);
            rest = following;
        }
    }
    rewritten.push_str(rest);
    rewritten
}
