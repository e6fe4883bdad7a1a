//! Constructors for the common kinds of globals.

use super::error::{Result, invalid};
use crate::{Align, Const, Context, FunctionData, GlobalData, GlobalKind, Linkage, Type, UnnamedAddr, VariableData};

impl GlobalData {
    /// Describes an external variable with `initializer`, in the target's address space for global variables.
    pub fn variable(context: &Context, name: impl AsRef<[u8]>, initializer: Const) -> Self {
        let variable = VariableData { initializer: Some(initializer), ..Default::default() };
        Self::new(context.intern_string(name), context.const_type(initializer), GlobalKind::Variable(variable))
            .in_address_space(context.data_layout().globals_address_space())
    }

    /// Describes a `private unnamed_addr constant` that contains `value`.
    pub fn private_constant(context: &Context, name: impl AsRef<[u8]>, value: Const) -> Self {
        let variable = VariableData { initializer: Some(value), constant: true, ..Default::default() };
        Self {
            kind: GlobalKind::Variable(variable),
            linkage: Linkage::Private,
            unnamed_addr: Some(UnnamedAddr::Global),
            ..Self::variable(context, name, value)
        }
    }

    /// Describes a private constant that contains `text` and a terminating zero.
    pub(super) fn c_string(context: &Context, text: &[u8]) -> Self {
        let data = Self::private_constant(context, ".irgraft.str", context.bytes(&[text, b"\0"].concat()));
        Self { align: Some(Align::ONE), ..data }
    }

    /// Describes the declaration of an external function of type `signature`.
    pub(super) fn declaration(context: &Context, name: &[u8], signature: Type) -> Result<Self> {
        context.check_id(signature, "type")?;
        if context.signature(signature).is_none() {
            return invalid!("`{}` is not a function type", context.display_type(signature));
        }
        let data = Self::new(context.intern_string(name), signature, GlobalKind::Function(FunctionData::default()));
        Ok(data.in_address_space(context.data_layout().program_address_space()))
    }
}
