//! The rules that LLVM added after version 14, each with the first version that has it.

use irgraft_ir::Versions;

macro_rules! rules {
    ($($(#[$doc:meta])* $name:ident = $first:literal;)*) => {
        /// A rule that only some of the supported versions have.
        #[derive(Clone, Copy)]
        pub(super) enum VersionedRule {
            $($(#[$doc])* $name,)*
        }

        impl VersionedRule {
            #[inline]
            pub const fn versions(self) -> Versions {
                match self { $(Self::$name => Versions::since($first),)* }
            }
        }
    };
}

rules! {
    /// An argument or result needs an alignment of at most 4 GiB.
    ArgumentAlignmentLimit = 15;
    /// The resolver of an ifunc is a defined function.
    IFuncResolverDefined = 15;
    /// Each indirect target of a `callbr` has a label constraint.
    LabelConstraints = 15;
    /// A call with a `ptrauth` bundle is indirect.
    PtrAuthCallIsIndirect = 15;
    /// A global with a DLL storage class is not local.
    DllStorageLinkage = 16;
    /// A global with a DLL storage class is not hidden.
    DllStorageVisibility = 16;
    /// `!nonnull` has no operands.
    EmptyNonNullNode = 16;
    /// The resolver of an ifunc returns a pointer.
    IFuncResolverResult = 16;
    /// `!kcfi_type` contains one `i32`.
    KcfiTypeOperand = 16;
    /// The cache type of `llvm.prefetch` is 0 or 1.
    PrefetchCacheType = 16;
    /// `!absolute_symbol` is a range of pointer-sized integers.
    AbsoluteSymbolRange = 17;
    /// `!associated` references another global.
    AssociatedOperand = 17;
    /// A `DISubprogram` that is not a definition has no `declaration`.
    DeclarationWithoutDeclaration = 17;
    /// `llvm.used` and the other reserved lists are not used as values.
    ReservedListUnused = 17;
    /// The bounds of `vscale_range` are powers of two.
    VScaleRangePowersOfTwo = 17;
    /// An array type has a `baseType`.
    ArrayBaseType = 18;
    /// The mask of `llvm.ptrmask` has the index width.
    PtrMaskWidth = 18;
    /// An argument that is passed in memory is smaller than 4 GiB.
    InMemoryArgumentSizeLimit = 19;
    /// `llvm.threadlocal.address` takes a `thread_local` global.
    ThreadLocalAddressOperand = 19;
    /// `llvm.va_start` is called only in a variadic function.
    VaStartInVariadicFunction = 19;
    /// A `naked` function does not use its parameters.
    NakedParamsUnused = 20;
    /// A struct does not contain itself.
    NoRecursiveStructs = 20;
    /// The `elements` of a `DICompositeType` are not null.
    NonNullCompositeElements = 20;
    /// `#dbg_declare` takes a pointer or an integer.
    DeclareTakesAddress = 21;
    /// A GPU entry point is not called.
    EntryPointNotCalled = 21;
    /// A variable with an initializer has a sized type.
    SizedInitializer = 21;
    /// A `DISubprogram` retains only its own nodes.
    RetainedNodeOwner = 22;
    /// The types of targets may be vector elements.
    VectorsOfTargetTypes = 23;
}
