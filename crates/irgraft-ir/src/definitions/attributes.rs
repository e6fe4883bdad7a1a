//! The attributes that LLVM knows by name.

/// The kind of argument that an attribute takes, which selects its [`Attribute`](crate::Attribute) variant.
///
/// Packed numbers are laid out as in the newest bitcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttrArgKind {
    /// No argument.
    Flag,
    /// A type.
    Type,
    /// A number.
    Int,
    /// A number, or nothing: then the attribute is a flag.
    OptionalInt,
    /// A power of two, in bytes.
    Alignment,
    /// Bits from the lowest: alloc, realloc, free, uninitialized, zeroed, aligned.
    AllocKind,
    /// The parameter with the size in the high half, and in the low half that with the count, or `u32::MAX`.
    AllocSize,
    /// What is captured through the result in bits 0 to 3, and otherwise in bits 4 to 7.
    Captures,
    /// How denormals are treated.
    DenormalFpEnv,
    /// A mask of floating-point classes.
    FpClass,
    /// The bits of a [`MemoryEffects`](crate::MemoryEffects).
    Memory,
    /// 1 for `sync`, or 2 for `async`, which is the default.
    UwTable,
    /// The minimum in the high half, and in the low half the maximum, or 0 if unbounded.
    VScaleRange,
    /// A half-open range of integers.
    Range,
    /// A list of half-open ranges of byte offsets.
    Ranges,
}

bitflags::bitflags! {
    /// A set of the positions at which an attribute is allowed.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct AttrTargets: u8 {
        /// On a function or call as a whole.
        const FUNCTION = 1;
        /// On a parameter or argument.
        const PARAM = 2;
        /// On a result.
        const RETURN = 4;
    }
}

macro_rules! attributes {
    ($($variant:ident = $spelling:literal, $code:literal $(, since $since:literal)? => $arg_kind:ident on $($target:ident)|+;)*) => {
        keywords! {
            /// An attribute's name.
            AttrKind { $($variant = $spelling, $code $(, since $since)?;)* }
        }

        impl AttrKind {
            /// Returns the kind of argument that the attribute takes.
            #[inline]
            #[doc(hidden)]
            pub const fn arg_kind(self) -> AttrArgKind {
                match self { $(Self::$variant => AttrArgKind::$arg_kind,)* }
            }

            /// Returns the positions at which some version allows the attribute.
            #[inline]
            #[doc(hidden)]
            pub const fn targets(self) -> AttrTargets {
                match self { $(Self::$variant => AttrTargets::empty()$(.union(AttrTargets::$target))+,)* }
            }
        }
    };
}

// In the order that LLVM prints them. Later versions upgrade the spellings that they dropped, so no range has an end.
attributes! {
    AllocAlign = "allocalign", 80, since 15 => Flag on PARAM;
    AllocatedPointer = "allocptr", 81, since 15 => Flag on PARAM;
    AlwaysInline = "alwaysinline", 2 => Flag on FUNCTION;
    ArgMemOnly = "argmemonly", 45 => Flag on FUNCTION;
    Builtin = "builtin", 35 => Flag on FUNCTION;
    Cold = "cold", 36 => Flag on FUNCTION;
    Convergent = "convergent", 43 => Flag on FUNCTION;
    CoroDestroyOnlyWhenComplete = "coro_only_destroy_when_complete", 90, since 18 => Flag on FUNCTION;
    CoroElideSafe = "coro_elide_safe", 98, since 20 => Flag on FUNCTION;
    DeadOnUnwind = "dead_on_unwind", 91, since 18 => Flag on PARAM;
    DisableSanitizerInstrumentation = "disable_sanitizer_instrumentation", 78 => Flag on FUNCTION;
    Flatten = "flatten", 108, since 23 => Flag on FUNCTION;
    FnRetThunkExtern = "fn_ret_thunk_extern", 84, since 15 => Flag on FUNCTION;
    Hot = "hot", 72 => Flag on FUNCTION;
    HybridPatchable = "hybrid_patchable", 95, since 19 => Flag on FUNCTION;
    ImmArg = "immarg", 60 => Flag on PARAM;
    InReg = "inreg", 5 => Flag on PARAM | RETURN;
    InaccessibleMemOnly = "inaccessiblememonly", 49 => Flag on FUNCTION;
    InaccessibleMemOrArgMemOnly = "inaccessiblemem_or_argmemonly", 50 => Flag on FUNCTION;
    InlineHint = "inlinehint", 4 => Flag on FUNCTION;
    JumpTable = "jumptable", 40 => Flag on FUNCTION;
    MinSize = "minsize", 6 => Flag on FUNCTION;
    MustProgress = "mustprogress", 70 => Flag on FUNCTION;
    Naked = "naked", 7 => Flag on FUNCTION;
    Nest = "nest", 8 => Flag on PARAM;
    NoAlias = "noalias", 9 => Flag on PARAM | RETURN;
    NoBuiltin = "nobuiltin", 10 => Flag on FUNCTION;
    NoCallback = "nocallback", 71 => Flag on FUNCTION;
    NoCapture = "nocapture", 11 => Flag on PARAM;
    NoCfCheck = "nocf_check", 56 => Flag on FUNCTION;
    NoCreateUndefOrPoison = "nocreateundeforpoison", 105, since 22 => Flag on FUNCTION;
    NoDivergenceSource = "nodivergencesource", 100, since 20 => Flag on FUNCTION;
    NoDuplicate = "noduplicate", 12 => Flag on FUNCTION;
    NoExt = "noext", 99, since 20 => Flag on PARAM | RETURN;
    NoFree = "nofree", 62 => Flag on FUNCTION | PARAM;
    NoIpa = "noipa", 109, since 23 => Flag on FUNCTION;
    NoImplicitFloat = "noimplicitfloat", 13 => Flag on FUNCTION;
    NoInline = "noinline", 14 => Flag on FUNCTION;
    NoMerge = "nomerge", 66 => Flag on FUNCTION;
    NoOutline = "nooutline", 107, since 23 => Flag on FUNCTION;
    NoProfile = "noprofile", 73 => Flag on FUNCTION;
    NoRecurse = "norecurse", 48 => Flag on FUNCTION;
    NoRedZone = "noredzone", 16 => Flag on FUNCTION;
    NoReturn = "noreturn", 17 => Flag on FUNCTION;
    NoSanitizeBounds = "nosanitize_bounds", 79, since 15 => Flag on FUNCTION;
    NoSanitizeCoverage = "nosanitize_coverage", 76 => Flag on FUNCTION;
    NoSync = "nosync", 63 => Flag on FUNCTION;
    NoUndef = "noundef", 68 => Flag on PARAM | RETURN;
    NoUnwind = "nounwind", 18 => Flag on FUNCTION;
    NonLazyBind = "nonlazybind", 15 => Flag on FUNCTION;
    NonNull = "nonnull", 39 => Flag on PARAM | RETURN;
    NullPointerIsValid = "null_pointer_is_valid", 67 => Flag on FUNCTION;
    OptForFuzzing = "optforfuzzing", 57 => Flag on FUNCTION;
    OptimizeForDebugging = "optdebug", 88, since 18 => Flag on FUNCTION;
    OptimizeForSize = "optsize", 19 => Flag on FUNCTION;
    OptimizeNone = "optnone", 37 => Flag on FUNCTION;
    PresplitCoroutine = "presplitcoroutine", 83, since 15 => Flag on FUNCTION;
    ReadNone = "readnone", 20 => Flag on FUNCTION | PARAM;
    ReadOnly = "readonly", 21 => Flag on FUNCTION | PARAM;
    Returned = "returned", 22 => Flag on PARAM;
    ReturnsTwice = "returns_twice", 23 => Flag on FUNCTION;
    SExt = "signext", 24 => Flag on PARAM | RETURN;
    SafeStack = "safestack", 44 => Flag on FUNCTION;
    SanitizeAddress = "sanitize_address", 30 => Flag on FUNCTION;
    SanitizeAllocToken = "sanitize_alloc_token", 104, since 22 => Flag on FUNCTION;
    SanitizeHwAddress = "sanitize_hwaddress", 55 => Flag on FUNCTION;
    SanitizeMemTag = "sanitize_memtag", 64 => Flag on FUNCTION;
    SanitizeMemory = "sanitize_memory", 32 => Flag on FUNCTION;
    SanitizeNumericalStability = "sanitize_numerical_stability", 93, since 19 => Flag on FUNCTION;
    SanitizeRealtime = "sanitize_realtime", 96, since 20 => Flag on FUNCTION;
    SanitizeRealtimeBlocking = "sanitize_realtime_blocking", 97, since 20 => Flag on FUNCTION;
    SanitizeThread = "sanitize_thread", 31 => Flag on FUNCTION;
    SanitizeType = "sanitize_type", 101, since 20 => Flag on FUNCTION;
    ShadowCallStack = "shadowcallstack", 58 => Flag on FUNCTION;
    SkipProfile = "skipprofile", 85, since 16 => Flag on FUNCTION;
    Speculatable = "speculatable", 53 => Flag on FUNCTION;
    SpeculativeLoadHardening = "speculative_load_hardening", 59 => Flag on FUNCTION;
    StackProtect = "ssp", 26 => Flag on FUNCTION;
    StackProtectReq = "sspreq", 27 => Flag on FUNCTION;
    StackProtectStrong = "sspstrong", 28 => Flag on FUNCTION;
    StrictFp = "strictfp", 54 => Flag on FUNCTION;
    SwiftAsync = "swiftasync", 75 => Flag on PARAM;
    SwiftError = "swifterror", 47 => Flag on PARAM;
    SwiftSelf = "swiftself", 46 => Flag on PARAM;
    WillReturn = "willreturn", 61 => Flag on FUNCTION;
    Writable = "writable", 89, since 18 => Flag on PARAM;
    WriteOnly = "writeonly", 52 => Flag on FUNCTION | PARAM;
    ZExt = "zeroext", 34 => Flag on PARAM | RETURN;
    ByRef = "byref", 69 => Type on PARAM;
    ByVal = "byval", 3 => Type on PARAM;
    ElementType = "elementtype", 77 => Type on PARAM;
    InAlloca = "inalloca", 38 => Type on PARAM;
    Preallocated = "preallocated", 65 => Type on FUNCTION | PARAM;
    StructRet = "sret", 29 => Type on PARAM;
    Alignment = "align", 1 => Alignment on PARAM | RETURN;
    AllocKind = "allockind", 82, since 15 => AllocKind on FUNCTION;
    AllocSize = "allocsize", 51 => AllocSize on FUNCTION;
    Captures = "captures", 102, since 20 => Captures on PARAM | RETURN;
    DeadOnReturn = "dead_on_return", 103, since 21 => OptionalInt on PARAM;
    DenormalFpEnv = "denormal_fpenv", 106, since 23 => DenormalFpEnv on FUNCTION;
    Dereferenceable = "dereferenceable", 41 => Int on PARAM | RETURN;
    DereferenceableOrNull = "dereferenceable_or_null", 42 => Int on PARAM | RETURN;
    Memory = "memory", 86, since 16 => Memory on FUNCTION;
    NoFpClass = "nofpclass", 87, since 17 => FpClass on PARAM | RETURN;
    StackAlignment = "alignstack", 25 => Alignment on FUNCTION | PARAM | RETURN;
    UwTable = "uwtable", 33 => UwTable on FUNCTION;
    VScaleRange = "vscale_range", 74 => VScaleRange on FUNCTION;
    Range = "range", 92, since 19 => Range on PARAM | RETURN;
    Initializes = "initializes", 94, since 19 => Ranges on PARAM;
}
