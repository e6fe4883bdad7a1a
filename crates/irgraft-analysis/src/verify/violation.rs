//! The result type of a rule, and the macros that report a violation.

use std::fmt;

/// The message and label of a violated rule. The caller of the rule adds the site.
pub(super) struct Violation(pub Box<(String, String)>);

pub(super) type CheckResult<T = ()> = Result<T, Violation>;

impl Violation {
    #[cold]
    #[inline(never)]
    pub fn new(message: fmt::Arguments<'_>, label: fmt::Arguments<'_>) -> Self {
        Self(Box::new((message.to_string(), label.to_string())))
    }

    /// Prefixes the message with `subject`.
    #[cold]
    pub fn within(mut self, subject: impl fmt::Display) -> Self {
        self.0.0 = format!("{subject}: {}", self.0.0);
        self
    }
}

/// Returns a [`Violation`], given the format arguments of a message and maybe `label(...)` with those of a label.
macro_rules! fail {
    ($message:literal $($rest:tt)*) => {
        fail!(@ [$message] $($rest)*)
    };
    (@ [$($message:tt)*]) => {
        fail!(@ [$($message)*], label(""))
    };
    (@ [$($message:tt)*], label($($label:tt)*)) => {
        return Err($crate::verify::violation::Violation::new(format_args!($($message)*), format_args!($($label)*)))
    };
    (@ [$($message:tt)*], $argument:expr $(, $($rest:tt)+)?) => {
        fail!(@ [$($message)*, $argument] $(, $($rest)+)?)
    };
}

/// Calls [`fail!`] unless the condition is true. Nothing is formatted while it is true.
macro_rules! ensure {
    ($condition:expr, $($words:tt)*) => {
        if !$condition {
            fail!($($words)*)
        }
    };
}

/// Rejects the `name` of `owner` if it contains a zero byte, which LLVM's parser does not accept.
pub(super) fn check_name(owner: &str, name: &bstr::BStr) -> CheckResult {
    ensure!(!name.contains(&0), "the name of {owner} cannot contain a zero byte", label("found {name:?}"));
    Ok(())
}
