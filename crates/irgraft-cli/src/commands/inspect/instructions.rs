//! Formatting of instructions for the views.

use std::borrow::Cow;

use irgraft::ir::{Function, Inst, Value};
use irgraft::text::{LocalNames, Printer};

/// Formats the values and instructions of one function.
pub struct Locals<'a>(LocalNames<'a>);

impl<'a> Locals<'a> {
    pub fn new(printer: &'a Printer<'_>, function: Function<'a>) -> Self {
        Self(printer.locals(function))
    }

    pub fn name(&self, value: impl Into<Value>) -> String {
        self.0.value(value).into()
    }

    /// Formats `inst` on one line, without its metadata.
    pub fn inst(&self, inst: Inst) -> String {
        let text = String::from(self.0.bare_inst(inst));
        if text.contains('\n') { Vec::from_iter(text.lines().map(str::trim_start)).join(" ") } else { text }
    }
}

/// Returns each instruction's position in layout order, indexed by `Inst::index`.
pub fn positions(function: Function<'_>) -> Vec<usize> {
    let mut positions = vec![0; function.inst_count()];
    function.all_insts().enumerate().for_each(|(position, inst)| positions[inst.index()] = position);
    positions
}

/// Truncates an instruction's `text`. A phi is printed once for each operand, which would be quadratic otherwise.
pub fn truncate_inst(text: &str) -> Cow<'_, str> {
    const WIDTH: usize = 200;
    if text.len() <= WIDTH { text.into() } else { format!("{}…", &text[..text.floor_char_boundary(WIDTH)]).into() }
}
