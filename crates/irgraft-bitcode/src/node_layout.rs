//! The record layout of each debug-info node kind, computed from [`NodeKind::fields`].

use std::sync::OnceLock;

use irgraft_ir::{Field, FieldRow, FieldType, LlvmVersion, NodeKind, Presence};

use crate::codes::encoding::SWAPPED_ACCESSORS;

/// The encoding of a field in one word of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coding {
    /// The word is reserved.
    Unused,
    /// One more than the id of any metadata.
    Reference,
    /// One more than the id of a string. Unless `keeps_empty` is set, an empty string is written as null.
    String { keeps_empty: bool },
    /// The id of a node, which is never absent.
    Scope,
    /// An unsigned integer of the given bit width.
    Number(u8),
    /// A sign-extended 32-bit integer.
    Signed,
    /// One more than a number.
    Successor,
    /// A number, or a reference if the header says so.
    Size,
    /// A reference, in which an `i64` constant represents a number.
    Bound,
    /// A reference, in which a `DW_OP_consts` expression represents a number.
    ExpressionBound,
    /// `language`, or with [`LANGUAGE_NAME`] set, `sourceLanguageName`.
    Language,
    /// All of [`POINTER_AUTHENTICATION`].
    PointerAuthentication,
}

pub(crate) const LANGUAGE_NAME: u64 = 1 << 63;

/// The fields that share a word, each with its lowest bit and its width.
pub(crate) const POINTER_AUTHENTICATION: [(Field, u32, u32); 5] = [
    (Field::PtrAuthKey, 0, 4),
    (Field::PtrAuthIsAddressDiscriminated, 4, 1),
    (Field::PtrAuthExtraDiscriminator, 5, 16),
    (Field::PtrAuthIsaPointer, 21, 1),
    (Field::PtrAuthAuthenticatesNullValues, 22, 1),
];
pub(crate) const POINTER_AUTHENTICATION_SLOT: usize = 14;

/// The fields that follow the numerator and denominator of a fixed-point type since LLVM 23.
pub(crate) const FIXED_POINT_LOCATION: [Field; 3] = [Field::File, Field::Line, Field::Scope];

#[derive(Clone, Copy)]
pub(crate) struct Slot {
    /// The index of the field in [`NodeKind::fields`].
    pub position: u8,
    pub coding: Coding,
    /// The word that means that the field is absent.
    pub absent: u64,
}

/// The record layout of one node kind. The first word is a header, whose bit 0 means `distinct`.
pub(crate) struct Layout {
    /// The header bits that distinguish this record format from obsolete ones.
    pub form: u64,
    /// The bit of the header that makes sizes references, if there is one.
    pub sizes_are_references: u64,
    /// The field in bit 1 of the header.
    pub flag: Option<Field>,
    /// The minimum word count. A shorter record has an obsolete format.
    pub min_length: usize,
    /// One slot for each word that any version has, including the header.
    pub slots: Vec<Slot>,
    /// Maps a field index to its slot and that slot's coding. The slot is 0 if the field has no word of its own.
    pub slot_of: Vec<(u8, Coding)>,
    /// The mask of the fields whose numbers may be written as references, or whose references are not written as such.
    pub irregular_fields: u32,
    /// The mask of the fields that are sizes.
    pub size_fields: u32,
    /// The record of a node with no fields, with the length that the version writes.
    pub blank: Vec<u64>,
}

/// The layout of each kind in one version.
pub(crate) struct Layouts {
    by_kind: Vec<Layout>,
    kinds: [Option<NodeKind>; 64],
}

impl Layouts {
    /// Returns the layouts of `version`. They are computed once, since a link reads thousands of small modules.
    pub fn for_version(version: LlvmVersion) -> &'static Self {
        const VERSION_COUNT: usize = (LlvmVersion::NEWEST.major() - LlvmVersion::OLDEST.major() + 1) as usize;
        static LAYOUTS: [OnceLock<Layouts>; VERSION_COUNT] = [const { OnceLock::new() }; _];
        LAYOUTS[(version.major() - LlvmVersion::OLDEST.major()) as usize].get_or_init(|| Self::new(version))
    }

    fn new(version: LlvmVersion) -> Self {
        Self {
            by_kind: NodeKind::ALL.iter().map(|&kind| Layout::new(kind, version)).collect(),
            kinds: std::array::from_fn(|code| match code as u64 {
                crate::codes::metadata::DISTINCT_TUPLE => Some(NodeKind::Tuple),
                code => NodeKind::from_code(code).filter(|&kind| kind != NodeKind::Unknown),
            }),
        }
    }

    #[inline]
    pub fn get(&self, kind: NodeKind) -> &Layout {
        &self.by_kind[kind as usize]
    }

    /// Returns the node kind for the record code `code`.
    #[inline]
    pub fn kind(&self, code: u64) -> Option<NodeKind> {
        *self.kinds.get(code as usize)?
    }
}

impl Layout {
    fn new(kind: NodeKind, version: LlvmVersion) -> Self {
        use NodeKind::*;
        let (form, sizes_are_references, flag) = match kind {
            BasicType | FixedPointType | StringType | DerivedType | SubrangeType => (0, 2, None),
            CompositeType => (2, 4, None),
            SubroutineType | LocalVariable => (2, 0, None),
            Subrange | GlobalVariable => (4, 0, None),
            Subprogram | Expression => (6, 0, None),
            Enumerator => (4, 0, Some(Field::IsUnsigned)),
            Namespace => (0, 0, Some(Field::ExportSymbols)),
            Label => (0, 0, Some(Field::IsArtificial)),
            _ => (0, 0, None),
        };
        let min_length = match kind {
            Module | StringType => 9,
            TemplateValueParameter => 6,
            Location => 5,
            _ => 1,
        };
        let unused = Slot { position: 0, coding: Coding::Unused, absent: 0 };
        let (mut slots, mut slot_of, mut len) = (vec![unused], vec![(0, Coding::Unused); kind.fields().len()], 1);
        for (position, row) in kind.fields().iter().enumerate() {
            let index = match (row.field, row.slot) {
                (Field::PtrAuthKey, _) => POINTER_AUTHENTICATION_SLOT,
                (Field::Setter, Some(slot)) if SWAPPED_ACCESSORS.contains(version) => usize::from(slot) + 1,
                (Field::Getter, Some(slot)) if SWAPPED_ACCESSORS.contains(version) => usize::from(slot) - 1,
                (_, Some(slot)) => slot.into(),
                (_, None) => continue,
            };
            slots.resize(slots.len().max(index + 1), unused);
            slots[index] = Slot::new(kind, position, row);
            if row.slot.is_some() {
                slot_of[position] = (index as u8, slots[index].coding);
            }
            if row.versions.contains(version) {
                len = len.max(index + 1);
            }
        }
        let blank_word =
            |slot: &Slot| if matches!(slot.coding, Coding::Scope | Coding::Language) { 0 } else { slot.absent };
        let blank = slots[..len].iter().map(blank_word).collect();
        let mask = |types: &[FieldType]| {
            kind.fields().iter().zip(0..).map(|(row, position)| u32::from(types.contains(&row.ty)) << position).sum()
        };
        let irregular_fields =
            mask(&[FieldType::Bound, FieldType::ExpressionBound, FieldType::Operands, FieldType::WideInt]);
        let size_fields = mask(&[FieldType::Size]);
        Self { form, sizes_are_references, flag, min_length, slots, slot_of, irregular_fields, size_fields, blank }
    }
}

impl Slot {
    pub fn new(kind: NodeKind, position: usize, row: &FieldRow) -> Self {
        let (coding, absent) = match row.field {
            Field::Scope if kind == NodeKind::Location => (Coding::Scope, u64::MAX),
            Field::Language => (Coding::Language, u64::MAX),
            Field::PtrAuthKey => (Coding::PointerAuthentication, 0),
            Field::DwarfAddressSpace => (Coding::Successor, 0),
            Field::EnumKind => (Coding::Number(32), u32::MAX.into()),
            Field::CoroSuspendIdx => (Coding::Number(32), u64::MAX),
            _ => (Self::coding(row), row.default.into()),
        };
        Self { position: position as u8, coding, absent }
    }

    fn coding(row: &FieldRow) -> Coding {
        match row.ty {
            FieldType::Node => Coding::Reference,
            FieldType::String => Coding::String { keeps_empty: row.presence == Presence::Nullable },
            FieldType::Size => Coding::Size,
            FieldType::Bound => Coding::Bound,
            FieldType::ExpressionBound => Coding::ExpressionBound,
            FieldType::I32 => Coding::Signed,
            FieldType::Bool => Coding::Number(1),
            FieldType::U8 => Coding::Number(8),
            FieldType::U16 | FieldType::Tag => Coding::Number(16),
            FieldType::U64 => Coding::Number(64),
            _ => Coding::Number(32),
        }
    }
}
