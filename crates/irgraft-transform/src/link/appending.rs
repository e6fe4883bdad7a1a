//! Concatenating the arrays that have appending linkage, such as `@llvm.global_ctors`.

use irgraft_ir::{Const, ConstKind, Global, GlobalData, Module, Type, TypeKind, raw};
use rustc_hash::FxHashMap;

use super::error::{Diagnostics, LinkError};

/// One input's part of an appending array, in terms of the output.
pub(super) struct ArrayPart {
    pub array: Global,
    /// The properties of the input's array, without its initializer.
    pub data: GlobalData,
    pub elements: Vec<Const>,
}

/// The arrays so far, each with the position of the first input that has it.
#[derive(Default)]
pub(super) struct AppendingArrays(FxHashMap<Global, (ArrayPart, usize)>);

fn element_type(output: &Module, data: &GlobalData) -> Option<Type> {
    if let TypeKind::Array { element, .. } = output.type_kind(data.value_type()) { Some(element) } else { None }
}

impl AppendingArrays {
    /// Appends `part`, which comes from the input at `position`.
    pub fn append(&mut self, output: &Module, part: ArrayPart, position: usize, diagnostics: &mut Diagnostics<'_>) {
        let Some((whole, owner)) = self.0.get_mut(&part.array) else {
            self.0.insert(part.array, (part, position));
            return;
        };
        let (first, second) = (&whole.data, &part.data);
        let is_constant = |data: &GlobalData| data.as_variable().is_some_and(|variable| variable.constant);
        let differences = [
            ("element type", element_type(output, first) != element_type(output, second)),
            ("constness", is_constant(first) != is_constant(second)),
            ("alignment", first.align != second.align),
            ("section", first.section != second.section),
            ("address space", first.address_space() != second.address_space()),
        ];
        match differences.into_iter().find(|difference| difference.1) {
            Some((property, _)) => diagnostics.errors.push(LinkError::AppendingMismatch {
                symbol: output.global_name(part.array).to_owned(),
                property,
                inputs: diagnostics.name_pair(*owner, position),
            }),
            None => whole.elements.extend(part.elements),
        }
    }

    /// Gives each array in `output` its type and initializer.
    pub fn finish(self, output: &mut Module) {
        for (ArrayPart { array, mut data, elements }, _) in self.0.into_values() {
            let Some(element) = element_type(output, &data) else { continue };
            let ty = output.array_type(element, elements.len() as u64);
            if let Some(variable) = data.as_variable_mut() {
                variable.initializer = Some(output.constant(ty, ConstKind::Aggregate(&elements)));
            }
            raw::replace_global_data(output, array, data.copy_as(irgraft_ir::StringId::EMPTY, ty));
        }
    }
}
