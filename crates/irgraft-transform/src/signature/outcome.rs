//! The result of each requested signature change.

use irgraft_ir::{Global, Use};

/// The result of [`change_signatures`](crate::ChangeSignatures::change_signatures).
#[derive(Clone, Debug)]
pub struct ChangedSignatures {
    pub(super) outcomes: Vec<SignatureOutcome>,
    /// Indexed by global.
    pub(super) arguments: Vec<Vec<Use>>,
}

impl ChangedSignatures {
    /// Returns one outcome for each requested change, in the same order.
    pub fn outcomes(&self) -> &[SignatureOutcome] {
        &self.outcomes
    }

    /// Returns the operands in `caller`, which may be a thunk, that pass a new parameter.
    ///
    /// Each is [`NewParam::argument`](crate::NewParam::argument) until it is set. Remove the `tail` flag from a call
    /// that receives the address of a local variable.
    pub fn new_arguments(&self, caller: Global) -> &[Use] {
        self.arguments.get(caller.index()).map_or(&[], Vec::as_slice)
    }
}

/// The result of one function's signature change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SignatureOutcome {
    /// The function with the new signature. It is the old global itself if nothing needs the old signature.
    pub changed: Option<Global>,
    /// Why the old global kept its body. If `changed` is set too, that is a copy.
    pub skip_reason: Option<SkipReason>,
    /// Why the old signature may still be called.
    pub thunk_reason: Option<ThunkReason>,
}

impl SignatureOutcome {
    /// Returns whether the old global is now a thunk.
    pub fn has_thunk(&self) -> bool {
        self.skip_reason.is_none() && self.thunk_reason.is_some()
    }
}

macro_rules! reasons {
    ($(#[$about:meta])* $name:ident { $($variant:ident = $text:literal;)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = concat!("Because ", $text, ".")] $variant,)*
        }

        impl $name {
            /// Returns the reason as a clause whose subject is the function.
            pub const fn text(self) -> &'static str {
                match self { $(Self::$variant => $text,)* }
            }
        }
    };
}

reasons! {
    /// Why a function may be called by its old signature.
    ThunkReason {
        Interposable = "another definition may take its place, so calls go through its public symbol";
        AddressTaken = "its address is taken";
        Visible = "it is visible outside the module";
        NamedInAssembly = "assembly names it";
        Library = "the code generator may call it by name";
        ComdatKey = "a comdat is named after it";
        MismatchedCall = "a call to it does not fit its parameters";
        TailCalled = "a function with the old signature makes a `musttail` call to it";
    }
}

reasons! {
    /// Why a function kept its signature.
    SkipReason {
        Naked = "it is naked";
        AssemblyArguments = "its assembly reads its arguments from their registers";
        Interrupt = "it is an interrupt handler";
        Convention = "its calling convention fixes its parameters";
        AvailableExternally = "its real definition is in another file";
        ArgumentMemory = "its arguments lie in its caller's frame";
        EscapedFrame = "other functions reach into its frame";
        SharedLabels = "tables that other files share may hold the addresses of its labels";
        TailCall = "it makes a `musttail` call that cannot change with it";
        VariadicRegisters = "it is variadic, and its callers have placed their arguments by the registers in use";
        Variadic = "it is variadic, and a thunk cannot forward `...`";
        InspectsCaller = "it looks at its caller's frame, and a thunk would stand between them";
        SiblingCalls = "it may jump to others of its type, and a thunk that ran out of registers would grow the stack";
        ReturnsTwice = "it may return twice, which a thunk's frame would not survive";
    }
}
