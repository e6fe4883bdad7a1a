//! Declaring functions by the text of their types.

use irgraft_ir::{AttrList, Callee, Context, Editor, Module, Type};

use crate::{Diagnostic, Error, Input};

/// Declares a function by the text of its type.
pub trait Declare {
    /// Returns the function `name` as a callee of type `signature`, such as `"void (ptr, i32)"`, and declares it if the
    /// module lacks it. With typed pointers, `ptr` means `i8*`.
    ///
    /// `signature` may contain attributes, as in `"zeroext i1 (ptr noundef, i8 signext) nounwind"`.
    ///
    /// # Errors
    /// If `signature` is not a function type, `name` is a variable or a module-local function of another type, or an
    /// existing function has other ABI attributes than `signature` specifies.
    #[doc(alias = "getOrInsertFunction")]
    fn declare(&mut self, name: &str, signature: &str) -> Result<Callee, Error>;
}

fn parse_signature(context: &Context, text: &str) -> Result<(Type, AttrList), Error> {
    irgraft_text::parse_signature(context, text)
        .map_err(|diagnostic| Input::from_bytes("<signature>", text).message(diagnostic).into())
}

macro_rules! declare_in {
    ($($owner:ty),*) => {$(
        impl Declare for $owner {
            fn declare(&mut self, name: &str, signature: &str) -> Result<Callee, Error> {
                let (signature, attributes) = parse_signature(self, signature)?;
                self.declare_function_with(name, signature, attributes).map_err(|error| Diagnostic::from_error(None, error).into())
            }
        }
    )*};
}
declare_in!(Module, Editor<'_>);
