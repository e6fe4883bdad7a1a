//! Operand values, and their packed representation.

use crate::ids::ModuleId;
use crate::{Const, Global, IdMapper, MapIds, Node, StringId};

/// Identifies one function body, so that using a value with the wrong function is detected.
pub(crate) type Owner = u32;

macro_rules! local_ids {
    ($($(#[$about:meta])* $name:ident;)*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name {
            pub(crate) index: u32,
            pub(crate) owner: Owner,
        }

        impl $name {
            /// Returns a small index that is unique among the function's values of this type, for side tables.
            #[inline]
            pub fn index(self) -> usize {
                self.index as usize
            }
        }
    )*};
}

local_ids! {
    /// An instruction or a debug record of one function.
    Inst;
    /// A basic block of one function.
    Block;
    /// A parameter of one function. Its index is its position.
    Param;
    /// A `!DIArgList` of one function.
    ArgList;
}

/// An operand of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The result of an instruction.
    Inst(Inst),
    /// A parameter.
    Param(Param),
    /// A block, as a branch target or as the incoming block of a phi.
    Block(Block),
    /// A constant, which may be a global's address.
    Const(Const),
    /// An operand of type `metadata`, which only intrinsics and debug records take.
    Metadata(MetadataValue),
}

/// An operand of type `metadata`. It is a weak use of the value that it wraps: it follows replacements, and does not
/// prevent erasure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MetadataValue {
    /// A node.
    Node(Node),
    /// A string.
    String(StringId),
    /// A constant.
    Const(Const),
    /// The result of an instruction.
    Inst(Inst),
    /// A parameter.
    Param(Param),
    /// Several constants, results and parameters: see [`Function::arg_list`](crate::Function::arg_list).
    ArgList(ArgList),
}

macro_rules! conversions {
    ($($variant:ident, $as:ident, $about:literal;)*) => {$(
        impl From<$variant> for Value {
            #[inline]
            fn from(value: $variant) -> Self {
                Self::$variant(value)
            }
        }

        impl PartialEq<$variant> for Value {
            #[inline]
            fn eq(&self, other: &$variant) -> bool {
                *self == Self::$variant(*other)
            }
        }

        impl Value {
            #[doc = concat!("The ", $about, ", if it is one.")]
            #[inline]
            pub fn $as(self) -> Option<$variant> {
                if let Self::$variant(value) = self { Some(value) } else { None }
            }
        }
    )*};
}

conversions! {
    Inst, as_inst, "instruction";
    Param, as_param, "parameter";
    Block, as_block, "block";
    Const, as_const, "constant";
}

impl From<Global> for Value {
    #[inline]
    fn from(global: Global) -> Self {
        Self::Const(global.into())
    }
}

impl From<Node> for Value {
    #[inline]
    fn from(node: Node) -> Self {
        Self::Metadata(MetadataValue::Node(node))
    }
}

impl Value {
    /// Returns the global whose address this value is. Casts are not stripped.
    #[inline]
    pub fn as_global(self) -> Option<Global> {
        self.as_const()?.as_global()
    }

    /// Returns the metadata node, if this value is one.
    #[inline]
    pub fn as_node(self) -> Option<Node> {
        if let Self::Metadata(MetadataValue::Node(node)) = self { Some(node) } else { None }
    }

    /// Wraps a constant, instruction or parameter as an operand of type `metadata`. Other values are unchanged.
    #[inline]
    pub fn wrapped(self) -> Self {
        match self {
            Self::Inst(inst) => Self::Metadata(MetadataValue::Inst(inst)),
            Self::Param(param) => Self::Metadata(MetadataValue::Param(param)),
            Self::Const(constant) => Self::Metadata(MetadataValue::Const(constant)),
            Self::Block(_) | Self::Metadata(_) => self,
        }
    }

    /// Returns the value inside a [`wrapped`](Self::wrapped) operand. Other values are unchanged.
    #[inline]
    pub fn unwrapped(self) -> Self {
        match self {
            Self::Metadata(MetadataValue::Inst(inst)) => Self::Inst(inst),
            Self::Metadata(MetadataValue::Param(param)) => Self::Param(param),
            Self::Metadata(MetadataValue::Const(constant)) => Self::Const(constant),
            _ => self,
        }
    }
}

impl MapIds for Value {
    /// Maps the constant, node or string, if the value is one. Values that are local to a function are unchanged.
    #[inline]
    fn map_ids(&mut self, mapper: &mut impl IdMapper) {
        match self {
            Self::Const(constant) => constant.map_ids(mapper),
            Self::Metadata(MetadataValue::Const(constant)) => *constant = mapper.map_weak_const(*constant),
            Self::Metadata(MetadataValue::Node(node)) => node.map_ids(mapper),
            Self::Metadata(MetadataValue::String(string)) => string.map_ids(mapper),
            Self::Inst(_) | Self::Param(_) | Self::Block(_) => {}
            Self::Metadata(MetadataValue::Inst(_) | MetadataValue::Param(_) | MetadataValue::ArgList(_)) => {}
        }
    }
}

/// A [`Value`] in 32 bits, without the ids of its body and its module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Packed(u32);

const TAG_BITS: u32 = 4;

impl Packed {
    pub const INST: u32 = 0;
    pub const BLOCK: u32 = 2;
    /// The higher tags are those of metadata.
    pub const CONST: u32 = 3;

    #[inline(always)]
    pub fn tag(self) -> u32 {
        self.0 & ((1 << TAG_BITS) - 1)
    }

    /// Returns the index of the value, if it has this `tag`.
    #[inline(always)]
    pub fn index_if(self, tag: u32) -> Option<u32> {
        (self.tag() == tag).then_some(self.0 >> TAG_BITS)
    }

    #[inline(always)]
    pub fn new(value: Value) -> Self {
        let (tag, payload) = match value {
            Value::Inst(inst) => (Self::INST, inst.index),
            Value::Param(param) => (1, param.index),
            Value::Block(block) => (Self::BLOCK, block.index),
            Value::Const(constant) => (Self::CONST, constant.index),
            Value::Metadata(MetadataValue::Node(node)) => (4, node.index),
            Value::Metadata(MetadataValue::String(text)) => (5, text.index),
            Value::Metadata(MetadataValue::Const(constant)) => (6, constant.index),
            Value::Metadata(MetadataValue::Inst(inst)) => (7, inst.index),
            Value::Metadata(MetadataValue::Param(param)) => (8, param.index),
            Value::Metadata(MetadataValue::ArgList(list)) => (9, list.index),
        };
        Self(payload << TAG_BITS | tag)
    }

    /// Returns the constant, if the value is one other than a small integer.
    #[inline(always)]
    pub fn as_large_const(self, module: ModuleId) -> Option<Const> {
        self.index_if(Self::CONST).filter(|&index| !Const::is_small_int(index)).map(|index| Const::new(index, module))
    }

    /// Returns whether the value is a parameter, or one that is wrapped in metadata.
    #[inline(always)]
    pub fn is_param(self) -> bool {
        matches!(self.tag(), 1 | 8)
    }

    /// Returns whether the value is a constant, a node or a string, which are the values that have an id of a module.
    #[inline(always)]
    pub fn has_module_id(self) -> bool {
        matches!(self.tag(), 3..=6)
    }

    #[inline(always)]
    pub fn value(self, owner: Owner, module: ModuleId) -> Value {
        let index = self.0 >> TAG_BITS;
        match self.tag() {
            Self::INST => Value::Inst(Inst { index, owner }),
            1 => Value::Param(Param { index, owner }),
            Self::BLOCK => Value::Block(Block { index, owner }),
            Self::CONST => Value::Const(Const::new(index, module)),
            4 => Value::Metadata(MetadataValue::Node(Node::new(index, module))),
            5 => Value::Metadata(MetadataValue::String(StringId::new(index, module))),
            6 => Value::Metadata(MetadataValue::Const(Const::new(index, module))),
            7 => Value::Metadata(MetadataValue::Inst(Inst { index, owner })),
            8 => Value::Metadata(MetadataValue::Param(Param { index, owner })),
            _ => Value::Metadata(MetadataValue::ArgList(ArgList { index, owner })),
        }
    }
}

/// A slice of an instruction's operands, which is also an iterator over them.
#[derive(Clone, Copy)]
pub struct Operands<'m> {
    pub(crate) slots: &'m [Packed],
    pub(crate) module: ModuleId,
    pub(crate) owner: Owner,
}

impl<'m> Operands<'m> {
    /// Returns the operand at `index`, or `None` if `index` is out of range.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Value> {
        self.slots.get(index).map(|slot| slot.value(self.owner, self.module))
    }

    /// Returns the operand at `index`.
    ///
    /// # Panics
    /// If `index` is out of range.
    #[inline]
    #[track_caller]
    pub fn at(&self, index: usize) -> Value {
        self.slots[index].value(self.owner, self.module)
    }

    /// Returns whether there are no operands.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// Returns the operands whose indices are in `range`.
    #[inline]
    #[track_caller]
    pub fn slice(&self, range: impl std::ops::RangeBounds<usize>) -> Operands<'m> {
        let range = (range.start_bound().cloned(), range.end_bound().cloned());
        Operands { slots: &self.slots[range], ..*self }
    }
}

impl Iterator for Operands<'_> {
    type Item = Value;

    #[inline]
    fn next(&mut self) -> Option<Value> {
        self.slots.split_off_first().map(|slot| slot.value(self.owner, self.module))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.slots.len(), Some(self.slots.len()))
    }
}

impl DoubleEndedIterator for Operands<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Value> {
        self.slots.split_off_last().map(|slot| slot.value(self.owner, self.module))
    }
}

impl ExactSizeIterator for Operands<'_> {}

impl std::fmt::Debug for Operands<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_list().entries(*self).finish()
    }
}
