//! The small sets of keywords.

keywords! {
    /// How a global is linked with others of its name.
    Linkage {
        External = "external", 0;
        Appending = "appending", 2;
        Internal = "internal", 3;
        ExternWeak = "extern_weak", 7;
        Common = "common", 8;
        Private = "private", 9;
        AvailableExternally = "available_externally", 12;
        Weak = "weak", 16;
        WeakOdr = "weak_odr", 17;
        LinkOnce = "linkonce", 18;
        LinkOnceOdr = "linkonce_odr", 19;
    }
}

impl Linkage {
    /// Returns whether the linkage hides the global from other modules.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Internal | Self::Private)
    }

    /// Returns whether the linker may select a definition that behaves differently.
    pub fn is_interposable(self) -> bool {
        matches!(self, Self::Weak | Self::LinkOnce | Self::Common | Self::ExternWeak)
    }

    /// Returns whether all definitions of the name are equivalent, by the one-definition rule.
    pub fn is_odr(self) -> bool {
        matches!(self, Self::WeakOdr | Self::LinkOnceOdr)
    }
}

keywords! {
    /// The visibility of a symbol after linking.
    Visibility {
        Default = "default", 0;
        Hidden = "hidden", 1;
        Protected = "protected", 2;
    }
}

keywords! {
    /// Whether a symbol is imported from or exported by a Windows DLL.
    DllStorage {
        Import = "dllimport", 1;
        Export = "dllexport", 2;
    }
}

keywords! {
    /// The scope in which a global's address is insignificant.
    UnnamedAddr {
        Global = "unnamed_addr", 1;
        Local = "local_unnamed_addr", 2;
    }
}

keywords! {
    /// The thread-local storage model. Text spells the first as a bare `thread_local`.
    ThreadLocalMode {
        GeneralDynamic = "generaldynamic", 1;
        LocalDynamic = "localdynamic", 2;
        InitialExec = "initialexec", 3;
        LocalExec = "localexec", 4;
    }
}

keywords! {
    /// How the linker selects among comdats with the same name.
    ComdatKind {
        Any = "any", 1;
        ExactMatch = "exactmatch", 2;
        Largest = "largest", 3;
        NoDeduplicate = "nodeduplicate", 4;
        SameSize = "samesize", 5;
    }
}

keywords! {
    /// How the linker merges two module flags with the same name. Text spells it by its number.
    ModuleFlagBehavior {
        Error = "Error", 1;
        Warning = "Warning", 2;
        Require = "Require", 3;
        Override = "Override", 4;
        Append = "Append", 5;
        AppendUnique = "AppendUnique", 6;
        Max = "Max", 7;
        Min = "Min", 8, since 15;
    }
}

keywords! {
    /// The code model of one variable.
    CodeModel {
        Tiny = "tiny", 1, since 18;
        Small = "small", 2, since 18;
        Kernel = "kernel", 3, since 18;
        Medium = "medium", 4, since 18;
        Large = "large", 5, since 18;
    }
}

keywords! {
    /// A floating-point format. The number is that of its type record.
    FloatKind {
        Half = "half", 10;
        BFloat = "bfloat", 23;
        Float = "float", 3;
        Double = "double", 4;
        X86Fp80 = "x86_fp80", 13;
        Fp128 = "fp128", 14;
        PpcFp128 = "ppc_fp128", 15;
    }
}

impl FloatKind {
    /// Returns the width of the format in bits.
    pub const fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Float => 32,
            Self::Double => 64,
            Self::X86Fp80 => 80,
            Self::Fp128 | Self::PpcFp128 => 128,
        }
    }
}

keywords! {
    /// The memory ordering of an atomic access.
    Ordering {
        Unordered = "unordered", 1;
        Monotonic = "monotonic", 2;
        Acquire = "acquire", 3;
        Release = "release", 4;
        AcquireRelease = "acq_rel", 5;
        SequentiallyConsistent = "seq_cst", 6;
    }
}

keywords! {
    /// The operation of an `atomicrmw`.
    RmwOp {
        Xchg = "xchg", 0;
        Add = "add", 1;
        Sub = "sub", 2;
        And = "and", 3;
        Nand = "nand", 4;
        Or = "or", 5;
        Xor = "xor", 6;
        Max = "max", 7;
        Min = "min", 8;
        UMax = "umax", 9;
        UMin = "umin", 10;
        FAdd = "fadd", 11;
        FSub = "fsub", 12;
        FMax = "fmax", 13, since 15;
        FMin = "fmin", 14, since 15;
        UIncWrap = "uinc_wrap", 15, since 16;
        UDecWrap = "udec_wrap", 16, since 16;
        USubCond = "usub_cond", 17, since 20;
        USubSat = "usub_sat", 18, since 20;
        FMaximum = "fmaximum", 19, since 21;
        FMinimum = "fminimum", 20, since 21;
        FMaximumNum = "fmaximumnum", 21, since 23;
        FMinimumNum = "fminimumnum", 22, since 23;
    }
}

impl RmwOp {
    /// Returns whether the operation takes floating-point values.
    pub fn is_float(self) -> bool {
        self.spelling().starts_with('f')
    }
}

keywords! {
    /// The predicate of an `icmp`.
    IntPredicate {
        Eq = "eq", 32;
        Ne = "ne", 33;
        Ugt = "ugt", 34;
        Uge = "uge", 35;
        Ult = "ult", 36;
        Ule = "ule", 37;
        Sgt = "sgt", 38;
        Sge = "sge", 39;
        Slt = "slt", 40;
        Sle = "sle", 41;
    }
}

keywords! {
    /// The predicate of an `fcmp`.
    FloatPredicate {
        False = "false", 0;
        Oeq = "oeq", 1;
        Ogt = "ogt", 2;
        Oge = "oge", 3;
        Olt = "olt", 4;
        Ole = "ole", 5;
        One = "one", 6;
        Ord = "ord", 7;
        Uno = "uno", 8;
        Ueq = "ueq", 9;
        Ugt = "ugt", 10;
        Uge = "uge", 11;
        Ult = "ult", 12;
        Ule = "ule", 13;
        Une = "une", 14;
        True = "true", 15;
    }
}

/// The predicate of an `icmp` or `fcmp`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Predicate {
    /// An `icmp` predicate.
    Int(IntPredicate),
    /// An `fcmp` predicate.
    Float(FloatPredicate),
}

impl Predicate {
    /// Returns the keyword in textual IR.
    pub const fn spelling(self) -> &'static str {
        match self {
            Self::Int(predicate) => predicate.spelling(),
            Self::Float(predicate) => predicate.spelling(),
        }
    }

    /// Returns the number in bitcode.
    #[doc(hidden)]
    pub const fn code(self) -> u64 {
        match self {
            Self::Int(predicate) => predicate.code(),
            Self::Float(predicate) => predicate.code(),
        }
    }

    /// Returns the predicate whose bitcode number is `code`.
    #[doc(hidden)]
    pub fn from_code(code: u64) -> Option<Self> {
        IntPredicate::from_code(code).map(Self::Int).or_else(|| FloatPredicate::from_code(code).map(Self::Float))
    }

    /// Returns the opcode that takes this predicate.
    pub const fn opcode(self) -> super::Opcode {
        match self {
            Self::Int(_) => super::Opcode::ICmp,
            Self::Float(_) => super::Opcode::FCmp,
        }
    }
}

impl From<IntPredicate> for Predicate {
    fn from(predicate: IntPredicate) -> Self {
        Self::Int(predicate)
    }
}

impl From<FloatPredicate> for Predicate {
    fn from(predicate: FloatPredicate) -> Self {
        Self::Float(predicate)
    }
}
