//! Implements [`Show`] for editors and modules.

use irgraft_ir::{Editor, Function, Global, Module, Node};

use super::{IrText, Printer, Show};

impl From<IrText> for String {
    fn from(IrText(text): IrText) -> Self {
        Self::from_utf8(text).unwrap_or_else(|error| Self::from_utf8_lossy(error.as_bytes()).into_owned())
    }
}

impl<'a, Part> Show<Part> for &'a Editor<'_>
where
    Function<'a>: Show<Part>,
{
    fn display(self, part: Part) -> IrText {
        self.view().display(part)
    }
}

/// Prints the definition or declaration. Each call numbers the module, so use a [`Printer`] for many calls.
impl Show<Global> for &Module {
    fn display(self, global: Global) -> IrText {
        IrText(Printer::new(self).global(global))
    }
}

/// Prints the line that defines the node. Each call numbers the module, so use a [`Printer`] for many calls.
impl Show<Node> for &Module {
    fn display(self, node: Node) -> IrText {
        IrText(Printer::new(self).node(node))
    }
}

/// `module.display(..)` prints the whole module.
impl Show<std::ops::RangeFull> for &Module {
    fn display(self, _: std::ops::RangeFull) -> IrText {
        let mut text = Vec::new();
        if let Err(error) = super::write(self, &mut text) {
            text.extend(format!("; the rest cannot be shown: {error}\n").bytes());
        }
        IrText(text)
    }
}
