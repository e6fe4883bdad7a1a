//! Function types with attributes, as a declaration writes them.

use irgraft_ir::{AttrList, AttrSet, Context, Signature, Type};

use super::attributes::AttrPosition;
use super::types::Types;
use super::{Diagnostic, Parse, read_fragment};

/// Parses a function type with optional return, parameter and function attributes, such as
/// `zeroext i1 (ptr noundef, i8 signext) nounwind`.
///
/// # Errors
/// If `text` is neither a type nor a function type with attributes.
pub fn parse_signature(context: &Context, text: &str) -> Result<(Type, AttrList), Diagnostic> {
    if let Ok(ty) = context.parse_type(text) {
        return Ok((ty, AttrList::EMPTY));
    }
    read_fragment(context, text, |parser| {
        let mut sets = vec![AttrSet::EMPTY, parser.parse_value_attributes()?];
        let (start, result) = (parser.at, parser.parse_return_type()?);
        let mut params = Types::new();
        let variadic = parser.parse_params(|parser| {
            params.push(parser.parse_param_type()?);
            sets.push(parser.parse_value_attributes()?);
            Ok(())
        })?;
        let ty = parser.intern_signature(Signature { result, params: &params, variadic }, start)?;
        sets[0] = parser.parse_attributes(AttrPosition::Function)?;
        Ok((ty, context.attr_list(&sets)))
    })
}
