//! Function bodies.

use irgraft_ir::raw::spell_name;
use irgraft_ir::{
    Access, Align, AttrSet, Block, Flags, Function, Inst, InstDescriptor, InstProperties, MetadataValue, Opcode,
    OperandRef, Operands, StringId, Type, TypeKind, Value,
};

use super::emitter::Emitter;
use super::numbering::NO_NUMBER;

/// The column at which the comment on a block starts.
const COMMENT_COLUMN: usize = 50;
/// The start of a continuation line of an instruction.
const CONTINUATION: &str = "\n          ";

impl Emitter<'_> {
    /// Writes `value` as an operand, without its type.
    #[inline(always)]
    pub fn write_value(&mut self, function: Function<'_>, value: Value) {
        let number = match value {
            Value::Inst(inst) => self.locals.insts[inst.index()],
            Value::Param(param) => self.locals.params[param.index()],
            Value::Block(block) => self.locals.blocks[block.index()],
            Value::Const(constant) => return self.write_constant(constant),
            Value::Metadata(metadata) => return self.write_metadata_value(function, metadata),
        };
        if number == NO_NUMBER {
            self.write_named_local(function, value)
        } else {
            self.write_number_between("%", number, "")
        }
    }

    fn write_named_local(&mut self, function: Function<'_>, local: Value) {
        match function.name_of(local) {
            Some(name) => self.write_name("%", name),
            None => self.write_text("<badref>"),
        }
    }

    pub fn write_typed_value(&mut self, function: Function<'_>, value: Value) {
        self.write_typed_value_inline(function, value);
    }

    #[inline(always)]
    fn write_typed_value_inline(&mut self, function: Function<'_>, value: Value) {
        self.write_type(function.type_of(value));
        self.write_text(" ");
        self.write_value(function, value);
    }

    /// Does what [`write_typed_value`](Self::write_typed_value) does, specialized for the frequent kinds of value.
    fn write_typed_operand(&mut self, function: Function<'_>, operand: OperandRef) {
        if let Some(inst) = operand.as_inst() {
            self.write_typed_value_inline(function, inst.into());
        } else if let Some(constant) = operand.as_const() {
            self.write_typed_value_inline(function, constant.into());
        } else {
            self.write_typed_value(function, operand.value());
        }
    }

    #[inline]
    fn write_typed_values(&mut self, function: Function<'_>, values: Operands<'_>) {
        self.write_joined(", ", values.refs(), |emitter, operand| emitter.write_typed_operand(function, operand));
    }

    fn write_values_between(&mut self, function: Function<'_>, before: &str, values: Operands<'_>, after: &str) {
        self.write_text(before);
        self.write_typed_values(function, values);
        self.write_text(after);
    }

    #[inline(never)]
    fn write_metadata_value(&mut self, function: Function<'_>, metadata: MetadataValue) {
        match metadata {
            MetadataValue::Node(node) => self.write_node(node),
            MetadataValue::String(text) => self.write_metadata(text.into()),
            MetadataValue::ArgList(list) => {
                self.write_text("!DIArgList(");
                self.write_joined(", ", function.arg_list(list), |emitter, value| {
                    emitter.write_typed_value(function, value.unwrapped())
                });
                self.write_text(")");
            }
            _ => self.write_typed_value(function, Value::Metadata(metadata).unwrapped()),
        }
    }

    /// Writes the body of `function`, including the braces.
    pub fn write_body(&mut self, function: Function<'_>) {
        // A chain of edges for each block, from the last to the first, which is the order that LLVM mostly has.
        let (mut last_edges, mut edges) = (vec![usize::MAX; function.block_count()], Vec::new());
        for block in function.blocks() {
            for successor in function.successors(block) {
                edges.push((block, std::mem::replace(&mut last_edges[successor.index()], edges.len())));
            }
        }
        self.write_text(" {");
        for block in function.blocks() {
            let is_entry = block == function.entry();
            self.write_text("\n");
            let start = self.out.len();
            if !is_entry || function.name_of(block).is_some() {
                self.write_label(function, block);
                if !is_entry {
                    self.out.resize((start + COMMENT_COLUMN).max(self.out.len() + 1), b' ');
                    let first = edges.get(last_edges[block.index()]);
                    self.write_text(if first.is_some() { "; preds = " } else { "; No predecessors!" });
                    let incoming = std::iter::successors(first, |edge| edges.get(edge.1));
                    self.write_joined(", ", incoming, |emitter, edge| emitter.write_value(function, edge.0.into()));
                }
                self.write_text("\n");
            }
            self.write_block_contents(function, block);
        }
        self.write_text("}");
    }

    pub fn write_label(&mut self, function: Function<'_>, block: Block) {
        match function.name_of(block) {
            Some(name) => spell_name(&mut self.out, name),
            None => self.write_number(self.locals.blocks[block.index()]),
        }
        self.write_text(":");
    }

    pub fn write_block_contents(&mut self, function: Function<'_>, block: Block) {
        for (inst, parts) in function.inst_refs(block) {
            self.write_text("  ");
            self.write_text_if(parts.opcode().is_debug_record(), "  ");
            self.write_inst(function, inst);
            self.write_text("\n");
        }
    }

    /// Writes `inst` without its attachments.
    #[inline]
    pub fn write_bare_inst(&mut self, function: Function<'_>, inst: Inst) {
        let (descriptor, operands) = (function.inst_ref(inst).descriptor(), function.operands(inst));
        if descriptor.opcode.is_debug_record() {
            self.write_opcode(descriptor.opcode);
            self.write_text("(");
            self.write_joined(", ", operands, |emitter, operand| emitter.write_value(function, operand));
            self.write_text(", ");
            self.write_metadata(function.location(inst).into());
            return self.write_text(")");
        }
        if descriptor.ty != Type::VOID {
            self.write_value(function, inst.into());
            self.write_text(" = ");
        }
        if descriptor.opcode.is_call() {
            self.write_call(function, inst, descriptor)
        } else {
            self.write_operation(function, descriptor, operands)
        }
    }

    pub fn write_inst(&mut self, function: Function<'_>, inst: Inst) {
        self.write_bare_inst(function, inst);
        let inst = function.inst_ref(inst);
        if let Some(location) = inst.location().filter(|_| !inst.opcode().is_debug_record()) {
            self.write_text(", !dbg ");
            self.write_node(location);
        }
        for (kind, node) in inst.attachments() {
            self.write_text(", ");
            self.write_attachment(kind, node);
        }
    }

    #[inline(always)]
    fn write_operation(&mut self, function: Function<'_>, descriptor: InstDescriptor<'_>, operands: Operands<'_>) {
        let InstDescriptor { opcode, ty, flags, properties } = descriptor;
        self.write_opcode(opcode);
        self.write_text_if(
            matches!(properties, InstProperties::Access(Access { ordering: Some(_), .. })) && opcode != Opcode::Fence,
            " atomic",
        );
        self.write_flags(flags.without(Flags::CLEANUP));
        match properties {
            InstProperties::Access(access) => {
                if opcode == Opcode::Load {
                    self.write_text(" ");
                    self.write_type(ty);
                    self.write_text(",");
                }
                self.write_text_if(!operands.is_empty(), " ");
                self.write_typed_values(function, operands);
                self.write_ordering(access);
                self.write_alignment(access.align);
            }
            InstProperties::Gep(source) => {
                self.write_text(" ");
                self.write_type(source);
                self.write_text(", ");
                self.write_typed_values(function, operands);
            }
            InstProperties::Compare(predicate) => {
                self.write_word(predicate.spelling());
                self.write_two_operands(function, operands);
            }
            InstProperties::Alloca { allocated, align } => {
                self.write_text(" ");
                self.write_type(allocated);
                if operands.at(0) != self.context.i32(1) {
                    self.write_values_between(function, ", ", operands, "");
                }
                self.write_alignment(align);
                if let Some(space @ 1..) = self.context.address_space(ty) {
                    self.write_number_between(", addrspace(", space, ")");
                }
            }
            InstProperties::CmpXchg(access, failure) => {
                self.write_values_between(function, " ", operands, "");
                self.write_ordering(access);
                self.write_word(failure.spelling());
                self.write_alignment(access.align);
            }
            InstProperties::AtomicRmw(access, operation) => {
                self.write_word(operation.spelling());
                self.write_values_between(function, " ", operands, "");
                self.write_ordering(access);
                self.write_alignment(access.align);
            }
            InstProperties::Indices(indices) => {
                self.write_values_between(function, " ", operands, "");
                indices.iter().for_each(|&index| self.write_number_between(", ", index, ""));
            }
            InstProperties::CatchSwitch { unwinds_to_caller } => {
                self.write_text(" within ");
                self.write_value(function, operands.at(0));
                self.write_values_between(function, " [", operands.slice(if unwinds_to_caller { 1 } else { 2 }..), "]");
                self.write_unwind_destination(function, operands.get(1).filter(|_| !unwinds_to_caller));
            }
            _ if opcode.is_binary() => self.write_two_operands(function, operands),
            _ => self.write_plain_operands(function, descriptor, operands),
        }
    }

    /// Writes the operands of an instruction that has no properties.
    #[inline]
    fn write_plain_operands(
        &mut self,
        function: Function<'_>,
        InstDescriptor { opcode, ty, flags, .. }: InstDescriptor<'_>,
        operands: Operands<'_>,
    ) {
        use Opcode::*;
        let pairs = |first: usize| (first..operands.len()).step_by(2).map(move |at| operands.slice(at..at + 2));
        self.write_text_if(opcode != Unreachable, " ");
        match opcode {
            Ret if operands.is_empty() => self.write_text("void"),
            Phi => {
                self.write_type(ty);
                self.write_text(" ");
                self.write_joined(", ", pairs(0), |emitter, edge| {
                    emitter.write_text("[ ");
                    emitter.write_joined(", ", edge, |emitter, value| emitter.write_value(function, value));
                    emitter.write_text(" ]");
                });
            }
            Switch => {
                self.write_values_between(function, "", operands.slice(..2), " [");
                pairs(2).for_each(|case| self.write_values_between(function, "\n    ", case, ""));
                self.write_text("\n  ]");
            }
            IndirectBr => {
                self.write_typed_value(function, operands.at(0));
                self.write_values_between(function, ", [", operands.slice(1..), "]");
            }
            ShuffleVector if let Some(mask) = operands.at(2).as_const() => {
                self.write_values_between(function, "", operands.slice(..2), ", ");
                self.write_shuffle_mask(mask);
            }
            LandingPad => {
                self.write_type(ty);
                if flags.contains(Flags::CLEANUP) {
                    self.write_text(CONTINUATION);
                    self.write_text("cleanup");
                }
                for clause in operands {
                    let is_filter = matches!(self.context.type_kind(function.type_of(clause)), TypeKind::Array { .. });
                    self.write_text(CONTINUATION);
                    self.write_text(if is_filter { "filter " } else { "catch " });
                    self.write_typed_value(function, clause);
                }
            }
            CatchPad | CleanupPad => {
                self.write_text("within ");
                self.write_value(function, operands.at(operands.len() - 1));
                self.write_values_between(function, " [", operands.slice(..operands.len() - 1), "]");
            }
            CatchRet | CleanupRet => {
                self.write_text("from ");
                self.write_value(function, operands.at(0));
                match opcode {
                    CatchRet => self.write_values_between(function, " to ", operands.slice(1..), ""),
                    _ => self.write_unwind_destination(function, operands.get(1)),
                }
            }
            _ => {
                self.write_typed_values(function, operands);
                if opcode.is_cast() || opcode == VaArg {
                    self.write_text(if opcode == VaArg { ", " } else { " to " });
                    self.write_type(ty);
                }
            }
        }
    }

    #[inline]
    fn write_two_operands(&mut self, function: Function<'_>, operands: Operands<'_>) {
        self.write_text(" ");
        self.write_typed_value(function, operands.at(0));
        self.write_text(", ");
        self.write_value(function, operands.at(1));
    }

    fn write_unwind_destination(&mut self, function: Function<'_>, target: Option<Value>) {
        self.write_text(" unwind ");
        match target {
            Some(target) => self.write_typed_value(function, target),
            None => self.write_text("to caller"),
        }
    }

    #[inline]
    fn write_ordering(&mut self, access: Access) {
        let Some(ordering) = access.ordering else { return };
        if access.scope != StringId::EMPTY {
            self.write_text(" syncscope(");
            self.write_string(access.scope);
            self.write_text(")");
        }
        self.write_word(ordering.spelling());
    }

    #[inline]
    fn write_alignment(&mut self, align: Option<Align>) {
        if let Some(align) = align {
            self.write_number_between(", align ", align.bytes(), "");
        }
    }

    fn write_call(
        &mut self,
        function: Function<'_>,
        inst: Inst,
        InstDescriptor { opcode, ty, flags, .. }: InstDescriptor<'_>,
    ) {
        let (context, call) = (self.context, function.as_call(inst).expect("its opcode is that of a call"));
        let sets = context.attr_sets(call.attributes);
        let set_at = |position: usize| sets.get(position).copied().unwrap_or(AttrSet::EMPTY);
        for tail in flags.without(Flags::FAST).spellings() {
            self.write_text(tail);
            self.write_text(" ");
        }
        self.write_opcode(opcode);
        self.write_flags(flags & Flags::FAST);
        self.write_calling_convention(call.convention);
        self.write_attr_set(set_at(1));
        if opcode != Opcode::CallBr {
            self.write_code_address_space(context.address_space(function.type_of(call.callee)).unwrap_or(0));
        }
        self.write_text(" ");
        self.write_type(if context.signature(call.signature).is_some_and(|signature| signature.variadic) {
            call.signature
        } else {
            ty
        });
        self.write_text(" ");
        self.write_value(function, call.callee);
        self.write_text("(");
        self.write_joined(", ", call.args.enumerate(), |emitter, (index, arg)| {
            emitter.write_type(function.type_of(arg));
            emitter.write_attr_set(set_at(2 + index));
            emitter.write_text(" ");
            emitter.write_value(function, arg);
        });
        if flags.contains(Flags::MUSTTAIL) && function.function_signature().variadic {
            self.write_text(if call.args.is_empty() { "..." } else { ", ..." });
        }
        self.write_text(")");
        self.write_group_reference(set_at(0));
        if call.bundles().len() > 0 {
            self.write_text(" [ ");
            self.write_joined(", ", call.bundles(), |emitter, (tag, inputs)| {
                emitter.write_string(tag);
                emitter.write_values_between(function, "(", inputs, ")");
            });
            self.write_text(" ]");
        }
        if opcode != Opcode::Call {
            self.write_text(CONTINUATION);
            self.write_values_between(function, "to ", call.successors.slice(..1), "");
            match opcode {
                Opcode::Invoke => self.write_unwind_destination(function, call.successors.get(1)),
                _ => self.write_values_between(function, " [", call.successors.slice(1..), "]"),
            }
        }
    }
}
