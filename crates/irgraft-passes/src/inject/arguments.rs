//! The list of arguments that a hook receives: `args=name+line`.

use irgraft_ir::{Callee, Context, Type};

use crate::{Options, PassError};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Argument {
    Name,
    Demangled,
    ParamCount,
    Function,
    File,
    Line,
    Id,
    Address,
    Size,
    Callee,
    Value,
    Return,
    /// The argument at an index: the callee's at a call, and the function's own at other sites.
    Param(usize),
    Context,
    Integer(i64),
}

impl Argument {
    const NAMES: &[(&str, Self)] = &[
        ("name", Self::Name),
        ("demangled", Self::Demangled),
        ("argc", Self::ParamCount),
        ("function", Self::Function),
        ("file", Self::File),
        ("line", Self::Line),
        ("id", Self::Id),
        ("address", Self::Address),
        ("size", Self::Size),
        ("callee", Self::Callee),
        ("value", Self::Value),
        ("return", Self::Return),
        ("arg0", Self::Param(0)),
        ("context", Self::Context),
    ];

    pub fn parse(text: &str) -> Result<Self, PassError> {
        if let Some(digits) = text.strip_prefix("arg").filter(|digits| digits.starts_with(|c: char| c.is_ascii_digit()))
        {
            return Ok(Self::Param(digits.parse().map_err(|error| format!("`{text}` in `args`: {error}"))?));
        }
        if !text.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
            return Options::choose("args", text, Self::NAMES);
        }
        let (digits, radix) = text.strip_prefix("0x").map_or((text, 10), |digits| (digits, 16));
        let number =
            i64::from_str_radix(digits, radix).or_else(|_| u64::from_str_radix(digits, radix).map(u64::cast_signed));
        Ok(Self::Integer(number.map_err(|_| format!("`{text}` in `args` is not a 64-bit integer"))?))
    }

    /// Returns the type in which the argument is passed, unless the module declares the hook with another.
    pub fn ty(self, context: &Context) -> Type {
        match self {
            Self::Name
            | Self::Demangled
            | Self::Function
            | Self::File
            | Self::Address
            | Self::Callee
            | Self::Context => context.byte_pointer(),
            Self::ParamCount | Self::Line => Type::I32,
            Self::Integer(number) if i32::try_from(number).is_ok() => Type::I32,
            Self::Id | Self::Integer(_) | Self::Value | Self::Return | Self::Param(_) => Type::I64,
            Self::Size => context.size_type(),
        }
    }

    /// Returns whether the argument can give the hook one of the program's pointers.
    pub fn exposes_pointers(self) -> bool {
        matches!(self, Self::Address | Self::Value | Self::Return | Self::Param(_))
    }
}

/// Returns the type in which `callee` takes each of `arguments`.
pub(super) fn parameter_types(context: &Context, callee: Callee, arguments: &[Argument]) -> Vec<Type> {
    let fixed = context.signature(callee.signature).map_or(&[][..], |signature| signature.params);
    fixed.iter().copied().chain(arguments.iter().skip(fixed.len()).map(|argument| argument.ty(context))).collect()
}
