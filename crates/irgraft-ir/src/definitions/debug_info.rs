//! The kinds of metadata node, and their fields.

use crate::{LlvmVersion, Versions};

/// The type of a field's value.
///
/// Enumerations and masks are stored as [`Metadata::Int`](crate::Metadata::Int), or as
/// [`Metadata::Word`](crate::Metadata::Word) if the text used a name that irgraft does not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldType {
    /// Any metadata: mostly a node, but also a string or a constant.
    Node,
    /// A string. Unless the field is [`Presence::Nullable`], an empty one is the same as none.
    String,
    /// 0 or 1.
    Bool,
    /// A number below 2^8.
    U8,
    /// A number below 2^16.
    U16,
    /// A number below 2^32.
    U32,
    /// Any number.
    U64,
    /// A 32-bit signed number, extended to 64 bits.
    I32,
    /// A 64-bit number, or an integer constant of another width.
    WideInt,
    /// An unsigned number or, since LLVM 21, a node.
    Size,
    /// A signed number or a node. Bitcode stores the number as an `i64` constant.
    Bound,
    /// A signed number or a node. Bitcode stores the number as an expression.
    ExpressionBound,
    /// A tuple that represents the node's own trailing operands, and so is never numbered or shared.
    Operands,
    /// `DW_TAG_*`
    Tag,
    /// `DW_ATE_*`
    Encoding,
    /// `DW_LANG_*`
    Language,
    /// `DW_LNAME_*`
    LanguageName,
    /// `DW_LLVM_LANG_DIALECT_*`
    LanguageDialect,
    /// `DW_CC_*`
    Convention,
    /// `DW_MACINFO_*`
    MacroType,
    /// `DW_APPLE_ENUM_KIND_*`
    EnumKind,
    /// `CSK_*`
    ChecksumKind,
    /// An emission kind, such as `FullDebug`.
    EmissionKind,
    /// `Default`, `GNU`, `None` or `Apple`.
    NameTableKind,
    /// `Binary`, `Decimal` or `Rational`.
    FixedPointKind,
    /// A mask of `DIFlag*`.
    DiFlags,
    /// A mask of `DISPFlag*`.
    SubprogramFlags,
}

impl FieldType {
    /// Returns the versions in which a field of this type may reference a node.
    pub const fn node_versions(self) -> Versions {
        match self {
            Self::Node | Self::Bound | Self::ExpressionBound | Self::Operands => Versions::ALL,
            Self::Size => Versions::since(21),
            _ => Versions::NONE,
        }
    }
}

/// The meaning of a field's absence from a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// The field has its default, and text omits it.
    Optional,
    /// The field has no value, which differs from zero and from the empty string.
    Nullable,
    /// The field has its default, and LLVM still prints it.
    Always,
    /// The field has its default, and text must specify it.
    Required,
}

/// One field of one kind of node.
#[derive(Clone, Copy, Debug)]
pub struct FieldRow {
    /// The field's name.
    pub field: Field,
    /// The type of the field's value.
    pub ty: FieldType,
    /// The meaning of the field's absence.
    pub presence: Presence,
    /// The field's value when it is absent.
    pub default: u8,
    /// The field's index in the bitcode record, unless it shares an operand or takes several.
    pub slot: Option<u8>,
    /// The LLVM versions that have the field.
    pub versions: Versions,
}

impl FieldRow {
    const fn new(field: Field, ty: FieldType) -> Self {
        Self { field, ty, presence: Presence::Optional, default: 0, slot: None, versions: Versions::ALL }
    }

    const fn at(self, slot: u8) -> Self {
        Self { slot: Some(slot), ..self }
    }

    const fn required(self) -> Self {
        Self { presence: Presence::Required, ..self }
    }

    const fn always(self) -> Self {
        Self { presence: Presence::Always, ..self }
    }

    const fn nullable(self) -> Self {
        Self { presence: Presence::Nullable, ..self }
    }

    const fn default(self, default: u8) -> Self {
        Self { default, ..self }
    }

    const fn since(self, major: u32) -> Self {
        Self { versions: Versions::since(major), ..self }
    }
}

macro_rules! fields {
    ($($variant:ident = $spelling:literal;)*) => {
        /// The name of a field of a debug-info node.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Field {
            $(#[doc = concat!("`", $spelling, "`")] $variant,)*
        }

        impl Field {
            const COUNT: usize = [$($spelling),*].len();

            /// Returns the field's label in textual IR.
            #[inline]
            pub const fn spelling(self) -> &'static str {
                match self { $(Self::$variant => $spelling,)* }
            }
        }
    };
}

macro_rules! node_kinds {
    ($($variant:ident = $spelling:literal, $code:literal $(, since $since:literal)? $(, walks [$($early:ident),*])? {
        $($field:ident: $ty:ident $(.$option:ident($($argument:expr)?))*,)*
    })*) => {
        keywords! {
            /// The kind of a metadata node. Only a `Tuple` and an `Expression` have elements in place of fields.
            NodeKind { $($variant = $spelling, $code $(, since $since)?;)* }
        }

        impl NodeKind {
            /// Returns the fields of this node kind, in text order.
            #[inline]
            #[doc(hidden)]
            pub const fn fields(self) -> &'static [FieldRow] {
                const ROWS: &[&[FieldRow]] =
                    &[$(&[$(FieldRow::new(Field::$field, FieldType::$ty)$(.$option($($argument)?))*),*]),*];
                ROWS[self as usize]
            }

            /// Returns the fields that LLVM visits before the others when it numbers nodes.
            #[doc(hidden)]
            pub const fn visited_first(self) -> &'static [Field] {
                match self { $(Self::$variant => &[$($(Field::$early),*)?],)* }
            }
        }
    };
}

static POSITIONS: [[Option<u8>; Field::COUNT]; NodeKind::ALL.len()] = {
    let mut positions = [[None; Field::COUNT]; NodeKind::ALL.len()];
    let mut kind = 0;
    while kind < positions.len() {
        let rows = NodeKind::ALL[kind].fields();
        assert!(rows.len() <= 32, "a node marks its fields in one word");
        let mut position = 0;
        while position < rows.len() {
            positions[kind][rows[position].field as usize] = Some(position as u8);
            position += 1;
        }
        kind += 1;
    }
    positions
};

impl NodeKind {
    /// Returns the index of `field` in [`fields`](Self::fields), if this kind has it.
    #[inline]
    #[doc(hidden)]
    pub fn position(self, field: Field) -> Option<usize> {
        POSITIONS[self as usize][field as usize].map(usize::from)
    }

    /// Returns a mask with one bit for each of [`fields`](Self::fields), set if LLVM `version` has that field.
    #[doc(hidden)]
    pub fn field_mask(self, version: LlvmVersion) -> u32 {
        self.fields().iter().zip(0..).map(|(row, index)| u32::from(row.versions.contains(version)) << index).sum()
    }

    /// Returns whether nodes of this kind contain a list of elements instead of fields.
    #[inline]
    pub const fn is_list(self) -> bool {
        matches!(self, Self::Tuple | Self::Expression)
    }
}

node_kinds! {
    Tuple = "{}", 3 {}
    // A kind from a later LLVM. Its name and fields are all extras.
    Unknown = "?", 0 {}
    Location = "DILocation", 7 {
        Line: U32.at(1).always(),
        Column: U16.at(2),
        Scope: Node.at(3).required(),
        InlinedAt: Node.at(4),
        IsImplicitCode: Bool.at(5),
        AtomGroup: U64.at(6).since(21),
        AtomRank: U8.at(7).since(21),
    }
    Expression = "DIExpression", 29 {}
    AssignId = "DIAssignID", 47, since 16 {}
    Generic = "GenericDINode", 12 {
        Tag: Tag.at(1).required(),
        Header: String.at(3),
        Operands: Operands,
    }
    Subrange = "DISubrange", 13 {
        Count: Bound.at(1).nullable(),
        LowerBound: Bound.at(2).nullable(),
        UpperBound: Bound.at(3).nullable(),
        Stride: Bound.at(4).nullable(),
    }
    GenericSubrange = "DIGenericSubrange", 45 {
        Count: ExpressionBound.at(1).nullable(),
        LowerBound: ExpressionBound.at(2).nullable(),
        UpperBound: ExpressionBound.at(3).nullable(),
        Stride: ExpressionBound.at(4).nullable(),
    }
    Enumerator = "DIEnumerator", 14 {
        Name: String.at(2).required(),
        Value: WideInt.required(),
        IsUnsigned: Bool,
    }
    BasicType = "DIBasicType", 15, walks [File, Scope] {
        Tag: Tag.at(1).default(0x24),
        Name: String.at(2),
        Scope: Node.at(11).since(23),
        File: Node.at(9).since(23),
        Line: U32.at(10).since(23),
        Size: Size.at(3),
        Align: U32.at(4),
        DataSize: U32.at(8).since(22),
        Encoding: Encoding.at(5),
        NumExtraInhabitants: U32.at(7).since(20),
        Flags: DiFlags.at(6),
    }
    FixedPointType = "DIFixedPointType", 49, since 21, walks [File, Scope] {
        Tag: Tag.at(1).default(0x24),
        Name: String.at(2),
        Scope: Node.since(23),
        File: Node.since(23),
        Line: U32.since(23),
        Size: Size.at(3),
        Align: U32.at(4),
        Encoding: Encoding.at(5),
        Flags: DiFlags.at(6),
        Kind: FixedPointKind.at(7).always(),
        Factor: I32.at(8),
        Numerator: WideInt,
        Denominator: WideInt,
    }
    StringType = "DIStringType", 41 {
        Tag: Tag.at(1).default(0x12),
        Name: String.at(2),
        StringLength: Node.at(3),
        StringLengthExpression: Node.at(4),
        StringLocationExpression: Node.at(5),
        Size: Size.at(6),
        Align: U32.at(7),
        Encoding: Encoding.at(8),
    }
    DerivedType = "DIDerivedType", 17, walks [File, Scope, Size, Offset] {
        Tag: Tag.at(1).required(),
        Name: String.at(2),
        Scope: Node.at(5),
        File: Node.at(3),
        Line: U32.at(4),
        BaseType: Node.at(6).required(),
        Size: Size.at(7),
        Align: U32.at(8),
        Offset: Size.at(9),
        Flags: DiFlags.at(10),
        ExtraData: Node.at(11),
        DwarfAddressSpace: U32.at(12).nullable(),
        Annotations: Node.at(13),
        PtrAuthKey: U8.since(19),
        PtrAuthIsAddressDiscriminated: Bool.nullable().since(19),
        PtrAuthExtraDiscriminator: U16.since(19),
        PtrAuthIsaPointer: Bool.nullable().since(19),
        PtrAuthAuthenticatesNullValues: Bool.nullable().since(19),
    }
    SubrangeType = "DISubrangeType", 48, since 21, walks [File, Scope] {
        Name: String.at(1),
        Scope: Node.at(4),
        File: Node.at(2),
        Line: U32.at(3),
        Size: Size.at(5),
        Align: U32.at(6),
        Flags: DiFlags.at(7),
        BaseType: Node.at(8),
        LowerBound: Bound.at(9).nullable(),
        UpperBound: Bound.at(10).nullable(),
        Stride: Bound.at(11).nullable(),
        Bias: Bound.at(12).nullable(),
    }
    CompositeType = "DICompositeType", 18, walks [File, Scope, Size, Offset] {
        Tag: Tag.at(1).required(),
        Name: String.at(2),
        Scope: Node.at(5),
        File: Node.at(3),
        Line: U32.at(4),
        BaseType: Node.at(6),
        Size: Size.at(7),
        Align: U32.at(8),
        Offset: Size.at(9),
        NumExtraInhabitants: U32.at(22).since(20),
        Flags: DiFlags.at(10),
        Elements: Node.at(11),
        RuntimeLang: Language.at(12),
        VtableHolder: Node.at(13),
        TemplateParams: Node.at(14),
        Identifier: String.at(15),
        Discriminator: Node.at(16),
        DataLocation: Node.at(17),
        Associated: Node.at(18),
        Allocated: Node.at(19),
        Rank: Bound.at(20).nullable(),
        Annotations: Node.at(21),
        Specification: Node.at(23).since(20),
        EnumKind: EnumKind.at(24).nullable().since(21),
        BitStride: Node.at(25).since(21),
    }
    SubroutineType = "DISubroutineType", 19 {
        Flags: DiFlags.at(1),
        Cc: Convention.at(3),
        Types: Node.at(2).required(),
    }
    File = "DIFile", 16 {
        Filename: String.at(1).required(),
        Directory: String.at(2).required(),
        ChecksumKind: ChecksumKind.at(3),
        Checksum: String.at(4).nullable(),
        Source: String.at(5).nullable(),
    }
    CompileUnit = "DICompileUnit", 20 {
        Language: Language.at(1).nullable(),
        SourceLanguageName: LanguageName.nullable().since(22),
        SourceLanguageVersion: U32.at(22).since(22),
        File: Node.at(2).required(),
        Producer: String.at(3),
        IsOptimized: Bool.at(4).always(),
        Flags: String.at(5),
        RuntimeVersion: U32.at(6).always(),
        SplitDebugFilename: String.at(7),
        EmissionKind: EmissionKind.at(8).always(),
        Enums: Node.at(9),
        RetainedTypes: Node.at(10),
        Globals: Node.at(12),
        Imports: Node.at(13),
        Macros: Node.at(15),
        DwoId: U64.at(14),
        SplitDebugInlining: Bool.at(16).default(1),
        DebugInfoForProfiling: Bool.at(17),
        NameTableKind: NameTableKind.at(18),
        RangesBaseAddress: Bool.at(19),
        Sysroot: String.at(20),
        Sdk: String.at(21),
        Dialect: LanguageDialect.at(23).since(23),
    }
    Subprogram = "DISubprogram", 21, walks [File, Scope, Type, Unit, Declaration, RetainedNodes] {
        Name: String.at(2),
        LinkageName: String.at(3),
        Scope: Node.at(1).always(),
        File: Node.at(4),
        Line: U32.at(5),
        Type: Node.at(6),
        ScopeLine: U32.at(7),
        ContainingType: Node.at(8),
        VirtualIndex: U32.at(10),
        ThisAdjustment: I32.at(16),
        Flags: DiFlags.at(11),
        SpFlags: SubprogramFlags.at(9).always(),
        Unit: Node.at(12),
        TemplateParams: Node.at(13),
        Declaration: Node.at(14),
        RetainedNodes: Node.at(15),
        ThrownTypes: Node.at(17),
        Annotations: Node.at(18),
        TargetFuncName: String.at(19).since(15),
        KeyInstructions: Bool.at(20).since(21),
    }
    LexicalBlock = "DILexicalBlock", 22, walks [File] {
        Scope: Node.at(1).required(),
        File: Node.at(2),
        Line: U32.at(3),
        Column: U16.at(4),
    }
    LexicalBlockFile = "DILexicalBlockFile", 23, walks [File] {
        Scope: Node.at(1).required(),
        File: Node.at(2),
        Discriminator: U32.at(3).required(),
    }
    CommonBlock = "DICommonBlock", 44 {
        Scope: Node.at(1).required(),
        Declaration: Node.at(2).always(),
        Name: String.at(3),
        File: Node.at(4),
        Line: U32.at(5),
    }
    Namespace = "DINamespace", 24 {
        Name: String.at(2),
        Scope: Node.at(1).required(),
        ExportSymbols: Bool,
    }
    Macro = "DIMacro", 33 {
        Type: MacroType.at(1).required(),
        Line: U32.at(2),
        Name: String.at(3).required(),
        Value: String.at(4),
    }
    MacroFile = "DIMacroFile", 34 {
        Type: MacroType.at(1).default(3),
        Line: U32.at(2),
        File: Node.at(3).required(),
        Nodes: Node.at(4),
    }
    Module = "DIModule", 32, walks [File] {
        Scope: Node.at(2).required(),
        Name: String.at(3).required(),
        ConfigMacros: String.at(4),
        IncludePath: String.at(5),
        ApiNotes: String.at(6),
        File: Node.at(1),
        Line: U32.at(7),
        IsDecl: Bool.at(8),
    }
    TemplateTypeParameter = "DITemplateTypeParameter", 25 {
        Name: String.at(1),
        Type: Node.at(2).required(),
        Defaulted: Bool.at(3),
    }
    TemplateValueParameter = "DITemplateValueParameter", 26 {
        Tag: Tag.at(1).default(0x30),
        Name: String.at(2),
        Type: Node.at(3),
        Defaulted: Bool.at(4),
        Value: Node.at(5).required(),
    }
    GlobalVariable = "DIGlobalVariable", 27 {
        Name: String.at(2),
        LinkageName: String.at(3),
        Scope: Node.at(1).always(),
        File: Node.at(4),
        Line: U32.at(5),
        Type: Node.at(6),
        IsLocal: Bool.at(7).always(),
        IsDefinition: Bool.at(8).always().default(1),
        Declaration: Node.at(9),
        TemplateParams: Node.at(10),
        Align: U32.at(11),
        Annotations: Node.at(12),
    }
    LocalVariable = "DILocalVariable", 28 {
        Name: String.at(2),
        Arg: U16.at(6),
        Scope: Node.at(1).required(),
        File: Node.at(3),
        Line: U32.at(4),
        Type: Node.at(5),
        Flags: DiFlags.at(7),
        Align: U32.at(8),
        Annotations: Node.at(9),
    }
    Label = "DILabel", 40 {
        Scope: Node.at(1).required(),
        Name: String.at(2).required(),
        File: Node.at(3).required(),
        Line: U32.at(4).required(),
        Column: U32.at(5).since(21),
        IsArtificial: Bool.since(21),
        CoroSuspendIdx: U32.at(6).nullable().since(21),
    }
    GlobalVariableExpression = "DIGlobalVariableExpression", 37 {
        Var: Node.at(1).required(),
        Expr: Node.at(2).required(),
    }
    ObjCProperty = "DIObjCProperty", 30 {
        Name: String.at(1),
        File: Node.at(2),
        Line: U32.at(3),
        Setter: String.at(4),
        Getter: String.at(5),
        Attributes: U32.at(6),
        Type: Node.at(7),
    }
    ImportedEntity = "DIImportedEntity", 31 {
        Tag: Tag.at(1).required(),
        Name: String.at(5),
        Scope: Node.at(2).required(),
        Entity: Node.at(3),
        File: Node.at(6),
        Line: U32.at(4),
        Elements: Node.at(7),
    }
}

fields! {
    Align = "align";
    Allocated = "allocated";
    Annotations = "annotations";
    ApiNotes = "apinotes";
    Arg = "arg";
    Associated = "associated";
    AtomGroup = "atomGroup";
    AtomRank = "atomRank";
    Attributes = "attributes";
    BaseType = "baseType";
    Bias = "bias";
    BitStride = "bitStride";
    Cc = "cc";
    Checksum = "checksum";
    ChecksumKind = "checksumkind";
    Column = "column";
    ConfigMacros = "configMacros";
    ContainingType = "containingType";
    CoroSuspendIdx = "coroSuspendIdx";
    Count = "count";
    DataLocation = "dataLocation";
    DataSize = "dataSize";
    DebugInfoForProfiling = "debugInfoForProfiling";
    Declaration = "declaration";
    Defaulted = "defaulted";
    Denominator = "denominator";
    Dialect = "dialect";
    Directory = "directory";
    Discriminator = "discriminator";
    DwarfAddressSpace = "dwarfAddressSpace";
    DwoId = "dwoId";
    Elements = "elements";
    EmissionKind = "emissionKind";
    Encoding = "encoding";
    Entity = "entity";
    EnumKind = "enumKind";
    Enums = "enums";
    ExportSymbols = "exportSymbols";
    Expr = "expr";
    ExtraData = "extraData";
    Factor = "factor";
    File = "file";
    Filename = "filename";
    Flags = "flags";
    Getter = "getter";
    Globals = "globals";
    Header = "header";
    Identifier = "identifier";
    Imports = "imports";
    IncludePath = "includePath";
    InlinedAt = "inlinedAt";
    IsArtificial = "isArtificial";
    IsDecl = "isDecl";
    IsDefinition = "isDefinition";
    IsImplicitCode = "isImplicitCode";
    IsLocal = "isLocal";
    IsOptimized = "isOptimized";
    IsUnsigned = "isUnsigned";
    KeyInstructions = "keyInstructions";
    Kind = "kind";
    Language = "language";
    Line = "line";
    LinkageName = "linkageName";
    LowerBound = "lowerBound";
    Macros = "macros";
    Name = "name";
    NameTableKind = "nameTableKind";
    Nodes = "nodes";
    NumExtraInhabitants = "num_extra_inhabitants";
    Numerator = "numerator";
    Offset = "offset";
    Operands = "operands";
    Producer = "producer";
    PtrAuthAuthenticatesNullValues = "ptrAuthAuthenticatesNullValues";
    PtrAuthExtraDiscriminator = "ptrAuthExtraDiscriminator";
    PtrAuthIsAddressDiscriminated = "ptrAuthIsAddressDiscriminated";
    PtrAuthIsaPointer = "ptrAuthIsaPointer";
    PtrAuthKey = "ptrAuthKey";
    RangesBaseAddress = "rangesBaseAddress";
    Rank = "rank";
    RetainedNodes = "retainedNodes";
    RetainedTypes = "retainedTypes";
    RuntimeLang = "runtimeLang";
    RuntimeVersion = "runtimeVersion";
    Scope = "scope";
    ScopeLine = "scopeLine";
    Sdk = "sdk";
    Setter = "setter";
    Size = "size";
    Source = "source";
    SourceLanguageName = "sourceLanguageName";
    SourceLanguageVersion = "sourceLanguageVersion";
    Specification = "specification";
    SpFlags = "spFlags";
    SplitDebugFilename = "splitDebugFilename";
    SplitDebugInlining = "splitDebugInlining";
    Stride = "stride";
    StringLength = "stringLength";
    StringLengthExpression = "stringLengthExpression";
    StringLocationExpression = "stringLocationExpression";
    Sysroot = "sysroot";
    Tag = "tag";
    TargetFuncName = "targetFuncName";
    TemplateParams = "templateParams";
    ThisAdjustment = "thisAdjustment";
    ThrownTypes = "thrownTypes";
    Type = "type";
    Types = "types";
    Unit = "unit";
    UpperBound = "upperBound";
    Value = "value";
    Var = "var";
    VirtualIndex = "virtualIndex";
    VtableHolder = "vtableHolder";
}
