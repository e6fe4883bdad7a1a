//! Naming the values of a function.

use super::Editor;
use super::error::{Result, invalid};
use crate::{Type, Value};

impl Editor<'_> {
    /// Names an instruction, parameter or block. A `name` in use gets a numeric suffix; an empty one removes the name.
    ///
    /// # Errors
    /// If `value` is not in this function, or has no result.
    pub fn set_name(&mut self, value: impl Into<Value>, name: impl AsRef<[u8]>) -> Result<()> {
        let value = self.check(value)?;
        if matches!(value, Value::Const(_) | Value::Metadata(_)) || self.type_of(value) == Type::VOID {
            return invalid!("`{}` cannot have a local name", self.describe(value));
        }
        self.body.rename(value, name.as_ref());
        Ok(())
    }
}
