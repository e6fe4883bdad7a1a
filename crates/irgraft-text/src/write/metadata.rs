//! Metadata.

use irgraft_ir::debug_flags::SUBPROGRAM_VIRTUALITY;
use irgraft_ir::{
    Field, FieldRow, FieldType, Metadata, Module, Node, NodeKind, NodeView, NumberNames, Presence, StringId, raw,
};

use super::emitter::{Emitter, append_part};
use super::numbering::is_inline;
use crate::syntax;

/// Precomputed field labels of a node kind.
struct KindSpelling {
    /// `, name: ` for each field, with its length.
    labels: [([u8; 40], usize); 32],
    /// A bit for each field that is printed even when absent.
    always: u32,
}

static KINDS: std::sync::LazyLock<Vec<KindSpelling>> = std::sync::LazyLock::new(|| {
    let spelling = |kind: &NodeKind| {
        let mut spelling = KindSpelling { labels: [([0; 40], 0); 32], always: 0 };
        for (position, row) in kind.fields().iter().enumerate() {
            let label = format!(", {}: ", row.field.spelling());
            spelling.labels[position].0[..label.len()].copy_from_slice(label.as_bytes());
            spelling.labels[position].1 = label.len();
            spelling.always |= u32::from(matches!(row.presence, Presence::Always | Presence::Required)) << position;
        }
        spelling
    };
    NodeKind::ALL.iter().map(spelling).collect()
});

impl Emitter<'_> {
    /// Writes `!N`, or the contents of a node that has no number.
    #[inline(always)]
    pub fn write_node(&mut self, node: Node) {
        match self.numbering.node_number(self.context, node) {
            Some(number) => self.write_number_between("!", number, ""),
            None => self.write_unnumbered_node(node),
        }
    }

    fn write_unnumbered_node(&mut self, node: Node) {
        let (context, start) = (self.context, self.out.len());
        let index = context.node_index(node) - raw::kept_numbers(context);
        if self.expressions.append_cached(index, &mut self.out) {
        } else if is_inline(context, node) {
            self.write_node_contents(context.node(node));
            self.expressions.insert(index, &self.out[start..]);
        } else {
            self.write_text("!<node>");
        }
    }

    #[inline(always)]
    pub fn write_metadata(&mut self, operand: Metadata) {
        match operand {
            Metadata::Node(node) => self.write_node(node),
            Metadata::Int(number) => self.write_number(number),
            _ => self.write_other_metadata(operand),
        }
    }

    fn write_other_metadata(&mut self, operand: Metadata) {
        match operand {
            Metadata::String(text) => {
                self.write_text("!");
                self.write_string(text);
            }
            Metadata::Const(constant) => self.write_typed_constant(constant),
            Metadata::Word(word) => self.out.extend_from_slice(self.context.text(word)),
            _ => self.write_text("null"),
        }
    }

    fn write_metadata_name(&mut self, name: StringId) {
        self.write_text("!");
        for (position, &byte) in self.context.text(name).iter().enumerate() {
            match byte {
                b'a'..=b'z' | b'A'..=b'Z' | b'-' | b'$' | b'.' | b'_' => self.out.push(byte),
                b'0'..=b'9' if position > 0 => self.out.push(byte),
                _ => self.write_text(&format!("\\{byte:02X}")),
            }
        }
    }

    pub fn write_attachment(&mut self, kind: StringId, node: Node) {
        if !self.attachment_kinds.append_cached(kind.index(), &mut self.out) {
            let start = self.out.len();
            self.write_metadata_name(kind);
            self.write_text(" ");
            self.attachment_kinds.insert(kind.index(), &self.out[start..]);
        }
        self.write_node(node);
    }

    pub fn write_named_metadata(&mut self, module: &Module) {
        self.write_text_if(!module.named_metadata.is_empty(), "\n");
        for (name, nodes) in &module.named_metadata {
            self.write_metadata_name(*name);
            self.write_text(" = !{");
            self.write_joined(", ", nodes.iter().copied(), Self::write_node);
            self.write_text("}\n");
        }
    }

    #[inline]
    pub fn write_node_definition(&mut self, node: Node) {
        let view = self.context.node(node);
        self.write_node(node);
        self.write_text(" = ");
        self.write_text_if(view.is_distinct(), "distinct ");
        self.write_node_contents(view);
        self.write_text("\n");
    }

    #[inline]
    pub fn write_node_contents(&mut self, view: NodeView<'_>) {
        match view.kind() {
            NodeKind::Tuple => {
                self.write_text("!");
                return self.write_elements(view);
            }
            NodeKind::Location => self.write_text("!DILocation("),
            NodeKind::Expression => return self.write_expression(view),
            NodeKind::Unknown => {
                view.extras().take(1).for_each(|(kind, _)| self.write_metadata_name(kind));
                self.write_text("(");
            }
            kind => {
                self.write_text("!");
                self.write_text(kind.spelling());
                self.write_text("(");
            }
        }
        self.write_fields(view);
        self.write_text(")");
    }

    fn write_elements(&mut self, view: NodeView<'_>) {
        self.write_text("{");
        self.write_joined(", ", view.elements(), Self::write_metadata);
        self.write_text("}");
    }

    #[inline(always)]
    fn write_fields(&mut self, view: NodeView<'_>) {
        let (kind, start) = (view.kind(), self.out.len());
        let (rows, spelling) = (kind.fields(), &KINDS[kind as usize]);
        let mut always = spelling.always;
        if kind == NodeKind::Subprogram && view.int(Field::SpFlags) & SUBPROGRAM_VIRTUALITY != 0 {
            always |= kind.position(Field::VirtualIndex).map_or(0, |position| 1 << position);
        }
        let (present, mut values) = (view.present(), view.operands());
        let mut remaining = present | always;
        while remaining != 0 {
            let position = remaining.trailing_zeros() as usize;
            remaining &= remaining - 1;
            let row = &rows[position];
            let value =
                if present >> position & 1 != 0 { values.next().unwrap_or_default() } else { default_value(row) };
            let is_default = match value {
                Metadata::Null => true,
                _ if row.presence == Presence::Nullable => false,
                Metadata::Int(number) => number == row.default.into() && view.extras().len() == 0,
                _ => value == StringId::EMPTY.into() && row.ty == FieldType::String,
            };
            if !is_default || always >> position & 1 != 0 {
                let ((label, len), skipped) = (&spelling.labels[position], if self.out.len() == start { 2 } else { 0 });
                append_part::<38>(
                    &mut self.out,
                    label[skipped..].first_chunk().expect("a label is padded"),
                    len - skipped,
                );
                match (row.ty, value) {
                    (FieldType::Node, Metadata::Node(node)) => self.write_node(node),
                    (FieldType::U16 | FieldType::U32 | FieldType::Size, Metadata::Int(number)) => {
                        self.write_number(number)
                    }
                    _ => self.write_field_value(view, row, value),
                }
            }
        }
        if view.extras().len() > 0 {
            self.write_extras(view, start);
        }
    }

    fn write_field_value(&mut self, view: NodeView<'_>, row: &FieldRow, value: Metadata) {
        use FieldType::*;
        let is_signed = || view.int(Field::IsUnsigned) == 0;
        match (row.ty, value) {
            (String, Metadata::String(text)) => self.write_string(text),
            (String, Metadata::Null) => self.write_text("\"\""),
            (Bool, Metadata::Int(truth)) => self.write_text(if truth == 0 { "false" } else { "true" }),
            (I32 | Bound | ExpressionBound, Metadata::Int(number)) => self.write_signed(number as i64),
            (WideInt, Metadata::Int(number)) if is_signed() => self.write_signed(number as i64),
            (WideInt, Metadata::Const(number)) => self.write_integer(number, is_signed()),
            (Bound, Metadata::Const(number)) => self.write_integer(number, true),
            (Size, Metadata::Const(number)) => self.write_integer(number, false),
            (Operands, Metadata::Node(tuple)) => self.write_elements(self.context.node(tuple)),
            (DiFlags | SubprogramFlags, Metadata::Int(bits)) => self.write_mask(view, row, bits),
            (Convention, Metadata::Int(0xc7)) if syntax::OPENCL_KERNEL.contains(self.context.features().version) => {
                self.write_text("DW_CC_LLVM_OpenCLKernel")
            }
            (_, Metadata::Int(number)) if let Some(names) = row.ty.names() => {
                if number > syntax::get_max_enumerator(row.ty, names) {
                    let (field, kind) = (row.field.spelling(), view.kind());
                    self.unrepresentable =
                        Some(format!("the `{field}` of a `{kind}` is {number}, which only bitcode can store"));
                }
                self.write_enumerator(names, number)
            }
            _ => self.write_metadata(value),
        }
    }

    fn write_enumerator(&mut self, names: &NumberNames, number: u64) {
        match names.name_in(number, self.context.features().version) {
            Some(name) => [names.prefix, name].into_iter().for_each(|part| self.write_text(part)),
            None => self.write_number(number),
        }
    }

    fn write_mask(&mut self, view: NodeView<'_>, row: &FieldRow, mut bits: u64) {
        // Some bits of `DIFlag` have a name together: the access, the model of inheritance, and a virtual base.
        let together = [bits & 0x3, bits & 0x30000, if bits & 0x24 == 0x24 { 0x24 } else { 0 }];
        let together = together.into_iter().filter(|&part| part != 0 && row.ty == FieldType::DiFlags);
        let (start, context) = (self.out.len(), self.context);
        let Some(names) = row.ty.names() else { return };
        let mut untried = bits;
        let single = std::iter::from_fn(|| {
            let lowest = untried.isolate_lowest_one();
            untried ^= lowest;
            (lowest != 0).then_some(lowest)
        });
        for part in together.chain(single) {
            if bits & part == part && names.name_in(part, context.features().version).is_some() {
                self.write_text_if(self.out.len() > start, " | ");
                self.write_enumerator(names, part);
                bits &= !part;
            }
        }
        let unknown = view.extras().filter(|extra| context.text(extra.0) == row.field.spelling()).map(|extra| extra.1);
        for part in unknown.chain((bits != 0).then_some(bits.into())) {
            self.write_text_if(self.out.len() > start, " | ");
            self.write_metadata(part);
        }
        self.write_text_if(self.out.len() == start, "0");
    }

    /// Writes the unknown fields, after the known fields that were written from offset `start`.
    #[cold]
    fn write_extras(&mut self, view: NodeView<'_>, start: usize) {
        let context = self.context;
        let is_in_mask = |name| view.kind().fields().iter().any(|row| context.text(name) == row.field.spelling());
        for (name, value) in
            view.extras().skip((view.kind() == NodeKind::Unknown).into()).filter(|extra| !is_in_mask(extra.0))
        {
            self.write_text_if(self.out.len() > start, ", ");
            self.out.extend_from_slice(context.text(name));
            self.write_text_if(name != StringId::EMPTY, ": ");
            match value {
                Metadata::String(text) => self.write_string(text),
                _ => self.write_metadata(value),
            }
        }
    }

    fn write_expression(&mut self, view: NodeView<'_>) {
        let (mut remaining_operands, mut converts) = (0, false);
        self.write_text("!DIExpression(");
        self.write_joined(", ", view.elements(), |emitter, element| match (element, remaining_operands) {
            (Metadata::Int(number), 0) if let Some(name) = NumberNames::OPERATIONS.name(number) => {
                (remaining_operands, converts) = (NumberNames::operand_count(number), name == "LLVM_convert");
                emitter.write_enumerator(NumberNames::OPERATIONS, number);
            }
            (Metadata::Int(number), 1) if converts && let Some(encodings) = FieldType::Encoding.names() => {
                remaining_operands = 0;
                emitter.write_enumerator(encodings, number);
            }
            _ => {
                // After an unknown operation, operations and operands cannot be distinguished; numbers are valid for both.
                remaining_operands = remaining_operands.wrapping_sub(1);
                emitter.write_metadata(element);
            }
        });
        self.write_text(")");
    }
}

fn default_value(row: &FieldRow) -> Metadata {
    if matches!(row.ty, FieldType::Node | FieldType::String) {
        Metadata::Null
    } else {
        Metadata::Int(row.default.into())
    }
}
