//! Printing parts of a module.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::sync::LazyLock;

use bstr::BStr;
use irgraft_ir::{Block, Const, Context, Function, Global, Inst, Module, Node, Param, Value};

use super::emitter::Emitter;
use super::numbering::{LocalNumbers, Numbering};

/// Prints parts of a module as [`write`](crate::write) would, with the same numbers. Threads may share it.
pub struct Printer<'m> {
    module: &'m Module,
    numbering: Numbering,
}

fn print<'a>(context: &'a Context, numbering: &'a Numbering, emit: impl FnOnce(&mut Emitter<'a>)) -> Vec<u8> {
    let mut emitter = Emitter::new(context, numbering);
    emit(&mut emitter);
    emitter.out
}

impl<'m> Printer<'m> {
    /// Numbers the metadata and attribute groups of `module`, which scans the whole module.
    pub fn new(module: &'m Module) -> Self {
        Self { module, numbering: Numbering::new(module) }
    }

    /// Creates a printer in constant time. It writes attribute groups inline, and does not number new metadata.
    pub fn without_numbering(module: &'m Module) -> Self {
        Self { module, numbering: Numbering::default() }
    }

    /// Returns the text of `constant`, after its type.
    pub fn constant(&self, constant: Const) -> Vec<u8> {
        print(self.module, &self.numbering, |emitter| emitter.write_typed_constant(constant))
    }

    /// Returns the text of `attribute`, as it appears on a function or a parameter.
    pub fn attribute(&self, attribute: &irgraft_ir::Attribute) -> Vec<u8> {
        print(self.module, &self.numbering, |emitter| emitter.write_attribute(attribute, false))
            .trim_ascii_start()
            .to_vec()
    }

    /// Returns the definition of `function`, with a final newline.
    pub fn function(&self, function: Function<'_>) -> Vec<u8> {
        self.global(function.id())
    }

    /// Returns the definition or declaration of `global`, with a final newline.
    pub fn global(&self, global: Global) -> Vec<u8> {
        print(self.module, &self.numbering, |emitter| emitter.write_global(self.module, global))
    }

    /// Returns the line that defines `node`, or only its contents if it has no number, with a final newline.
    pub fn node(&self, node: Node) -> Vec<u8> {
        print(self.module, &self.numbering, |emitter| match self.numbering.node_number(self.module, node) {
            Some(_) => emitter.write_node_definition(node),
            None => {
                emitter.write_node_contents(self.module.node(node));
                emitter.write_text("\n");
            }
        })
    }

    /// Returns the line that defines each attribute group, in the order of their numbers.
    pub fn attribute_groups(&self) -> Vec<u8> {
        print(self.module, &self.numbering, Emitter::write_attribute_groups)
    }

    /// Returns the `N` in the `!N` of `node`, or `None` if the node is unused or is expanded at each use.
    pub fn node_number(&self, node: Node) -> Option<u32> {
        self.numbering.node_number(self.module, node)
    }

    /// Numbers the values of `function`, to print its parts.
    pub fn locals<'a>(&'a self, function: Function<'a>) -> LocalNames<'a> {
        LocalNames::new(function, &self.numbering)
    }
}

/// Prints the parts of one function.
pub struct LocalNames<'a> {
    function: Function<'a>,
    numbering: &'a Numbering,
    numbers: LocalNumbers,
}

impl<'a> LocalNames<'a> {
    fn new(function: Function<'a>, numbering: &'a Numbering) -> Self {
        let mut numbers = LocalNumbers::default();
        numbers.assign(function);
        Self { function, numbering, numbers }
    }

    fn show(&self, emit: impl FnOnce(&mut Emitter<'_>, Function<'_>)) -> IrText {
        IrText(print(self.function.context(), self.numbering, |emitter| {
            emitter.locals = Cow::Borrowed(&self.numbers);
            emit(emitter, self.function);
        }))
    }

    /// Prints the instruction or debug record `inst`, with no indentation and no final newline.
    pub fn inst(&self, inst: Inst) -> IrText {
        self.show(|emitter, function| emitter.write_inst(function, inst))
    }

    /// Prints `inst` without its metadata attachments.
    pub fn bare_inst(&self, inst: Inst) -> IrText {
        self.show(|emitter, function| emitter.write_bare_inst(function, inst))
    }

    /// Prints `value` as an operand, such as `%5`.
    pub fn value(&self, value: impl Into<Value>) -> IrText {
        self.show(|emitter, function| emitter.write_value(function, value.into()))
    }

    /// Prints `value` as an operand preceded by its type, such as `i32 %5`.
    pub fn typed_value(&self, value: impl Into<Value>) -> IrText {
        self.show(|emitter, function| emitter.write_typed_value(function, value.into()))
    }

    /// Prints the label of `block` and its instructions, one per line.
    pub fn block(&self, block: Block) -> IrText {
        self.show(|emitter, function| {
            emitter.write_label(function, block);
            emitter.write_text("\n");
            emitter.write_block_contents(function, block);
        })
    }
}

/// A fragment of IR as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IrText(pub(super) Vec<u8>);

impl Display for IrText {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        BStr::new(&self.0).fmt(out)
    }
}

/// Prints a part of a function without scanning the module, so it also works during an edit.
///
/// Attribute groups are expanded, and a node that has no number yet is `!<node>`. Each call numbers the function's
/// values, so [`Printer::locals`] is faster for many calls.
pub trait Show<Part> {
    /// Prints `part`: a whole instruction, a whole block, or any other value as an operand preceded by its type.
    fn display(self, part: Part) -> IrText;
}

static UNNUMBERED: LazyLock<Numbering> = LazyLock::new(Numbering::default);

macro_rules! show {
    ($($part:ty => $method:ident),*) => {$(
        impl Show<$part> for Function<'_> {
            fn display(self, part: $part) -> IrText {
                LocalNames::new(self, &UNNUMBERED).$method(part)
            }
        }
    )*};
}
show!(Inst => inst, Block => block, Value => typed_value, Param => typed_value, Const => typed_value, Global => typed_value);
