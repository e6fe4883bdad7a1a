//! The target's data layout: the size and alignment of each type.

use std::sync::{Arc, PoisonError, RwLock};

use bstr::{BStr, BString, ByteSlice};
use rustc_hash::FxHashMap;

use crate::{Context, Type, TypeKind};

/// An alignment: a power of two, up to 2^32 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align(u8);

impl Align {
    /// One byte.
    pub const ONE: Self = Self(0);

    /// Returns the alignment of `bytes`, or `None` if `bytes` is not a power of two up to 2^32.
    #[inline]
    pub fn new(bytes: u64) -> Option<Self> {
        Self::from_log2(bytes.trailing_zeros().into()).filter(|_| bytes.is_power_of_two())
    }

    /// Returns the alignment of 2^`log2` bytes, or `None` if `log2` exceeds 32.
    #[inline]
    #[doc(hidden)]
    pub fn from_log2(log2: u64) -> Option<Self> {
        (log2 <= 32).then_some(Self(log2 as u8))
    }

    /// Returns the alignment in bytes.
    #[inline]
    pub fn bytes(self) -> u64 {
        1 << self.0
    }

    /// Returns the base-2 logarithm of the alignment.
    #[inline]
    pub fn log2(self) -> u32 {
        self.0.into()
    }

    /// Rounds `offset` up to a multiple of the alignment, or returns `None` on overflow.
    pub fn round_up(self, offset: u64) -> Option<u64> {
        offset.checked_next_multiple_of(self.bytes())
    }

    fn natural(bytes: u64) -> Self {
        Self(bytes.max(1).checked_next_power_of_two().map_or(32, |power| power.ilog2().min(32)) as u8)
    }

    #[inline]
    pub(crate) fn pack(align: Option<Self>) -> u32 {
        align.map_or(0, |align| align.log2() + 1)
    }

    #[inline]
    pub(crate) fn unpack(word: u32) -> Option<Self> {
        (word as u8).checked_sub(1).map(Self)
    }
}

/// The alignments of the types of one class and width.
#[derive(Clone, Copy, Debug)]
struct Rule {
    /// `i`, `f`, `v` or `a`.
    class: u8,
    bits: u32,
    abi: Align,
    preferred: Align,
}

#[derive(Clone, Copy, Debug)]
struct PointerRule {
    address_space: u32,
    bits: u32,
    index_bits: u32,
    abi: Align,
    preferred: Align,
}

/// A parsed `target datalayout`. [`Context::layout_of`] computes the layout of a type from it.
#[derive(Debug)]
pub struct DataLayout {
    text: BString,
    big_endian: bool,
    program_space: u32,
    alloca_space: u32,
    globals_space: u32,
    /// Later rules override earlier ones.
    rules: Vec<Rule>,
    pointers: Vec<PointerRule>,
    structs: RwLock<FxHashMap<Type, Option<Arc<StructLayout>>>>,
}

/// The error for a malformed data layout string.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("invalid data layout: specification `{part}` {reason}")]
pub struct DataLayoutError {
    part: BString,
    reason: &'static str,
}

/// The size and alignment of a type. For a scalable vector, the sizes are minimums.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypeLayout {
    /// The number of bytes that a store may write.
    pub store_size: u64,
    /// The allocation size in bytes, including tail padding: C's `sizeof`.
    pub size: u64,
    /// The ABI alignment.
    pub align: Align,
    /// The preferred alignment.
    pub preferred_align: Align,
}

/// The size, alignment and field offsets of a struct.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StructLayout {
    /// The size and alignment of the struct.
    pub whole: TypeLayout,
    /// Each field's offset in bytes.
    pub offsets: Box<[u64]>,
}

impl Default for DataLayout {
    /// Returns the layout of a module without a `target datalayout`.
    fn default() -> Self {
        let natural = |class, bits: u32| {
            let align = Align::natural(u64::from(bits) / 8);
            Rule { class, bits, abi: align, preferred: align }
        };
        let mut rules: Vec<_> = [1, 8, 16, 32].map(|bits| natural(b'i', bits)).into();
        rules.push(Rule { abi: Align(2), ..natural(b'i', 64) });
        rules.push(Rule { class: b'a', bits: 0, abi: Align::ONE, preferred: Align(3) });
        Self {
            text: BString::default(),
            big_endian: false,
            program_space: 0,
            alloca_space: 0,
            globals_space: 0,
            rules,
            pointers: vec![PointerRule {
                address_space: 0,
                bits: 64,
                index_bits: 64,
                abi: Align(3),
                preferred: Align(3),
            }],
            structs: RwLock::default(),
        }
    }
}

type Reason = &'static str;

fn parse_number(text: &[u8]) -> Result<u32, Reason> {
    let parsed = text.to_str().ok().filter(|text| !text.starts_with('+')).and_then(|text| text.parse().ok());
    parsed.filter(|&number| number < 1 << 24).ok_or("needs a number below 2^24")
}

fn parse_width(text: &[u8]) -> Result<u32, Reason> {
    Some(parse_number(text)?).filter(|&bits| bits != 0).ok_or("has a size of zero")
}

/// Parses an address space, which since LLVM 22 may be followed by a name in parentheses.
fn address_space(text: &[u8]) -> Result<u32, Reason> {
    match text.split_once_str("(").map_or(text, |parts| parts.0) {
        b"" => Ok(0),
        digits => parse_number(digits),
    }
}

fn parse_alignment(text: &[u8], may_be_zero: bool) -> Result<Align, Reason> {
    match parse_number(text)? {
        0 if may_be_zero => Ok(Align::ONE),
        bits if bits % 8 == 0 => Align::new(u64::from(bits) / 8).ok_or("has an alignment that is not a power of two"),
        _ => Err("has an alignment that is not a multiple of 8 bits"),
    }
}

fn parse_alignments(fields: &[&[u8]], may_be_zero: bool) -> Result<(Align, Align), Reason> {
    let abi = parse_alignment(fields.first().ok_or("lacks an alignment")?, may_be_zero)?;
    let preferred = fields.get(1).map_or(Ok(abi), |field| parse_alignment(field, true))?;
    if preferred < abi { Err("has a preferred alignment below its ABI alignment") } else { Ok((abi, preferred)) }
}

impl Clone for DataLayout {
    /// Returns a copy without the cached struct layouts, which are specific to one module.
    fn clone(&self) -> Self {
        let (text, rules, pointers) = (self.text.clone(), self.rules.clone(), self.pointers.clone());
        Self { text, rules, pointers, structs: RwLock::default(), ..*self }
    }
}

impl DataLayout {
    /// Discards the cached struct layouts, because an opaque struct has been given fields.
    pub(crate) fn clear_struct_layouts(&mut self) {
        self.structs = RwLock::default();
    }

    /// Parses the string of a `target datalayout`.
    ///
    /// # Errors
    /// If a part of it is malformed.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, DataLayoutError> {
        let text = text.as_ref();
        let mut layout = Self { text: text.into(), ..Self::default() };
        for part in text.split_str("-").filter(|_| !text.is_empty()) {
            layout.apply(part).map_err(|reason| DataLayoutError { part: part.into(), reason })?;
        }
        Ok(layout)
    }

    fn apply(&mut self, part: &[u8]) -> Result<(), Reason> {
        let (&class, rest) = part.split_first().ok_or("is empty")?;
        let fields: Vec<&[u8]> = rest.split_str(":").collect();
        let (first, others) = (fields[0], &fields[1..]);
        match class {
            b'e' | b'E' => self.big_endian = class == b'E',
            b'P' | b'A' | b'G' if first.is_empty() => return Err("lacks an address space"),
            b'P' => self.program_space = address_space(first)?,
            b'A' => self.alloca_space = address_space(first)?,
            b'G' => self.globals_space = address_space(first)?,
            b'S' => drop(parse_alignment(rest, true)?),
            b'F' if matches!(rest, [b'i' | b'n', ..]) => drop(parse_alignment(&rest[1..], true)?),
            b'p' => {
                let address_space = address_space(first.trim_start_with(|flag| flag.is_ascii_lowercase()))?;
                let bits = parse_width(others.first().ok_or("lacks a size")?)?;
                let (abi, preferred) = parse_alignments(&others[1..], false)?;
                let index_bits = others.get(3).map_or(Ok(bits), |field| parse_width(field))?;
                self.pointers.push(PointerRule { address_space, bits, index_bits, abi, preferred });
            }
            b'v' if rest == b"e" => {
                self.rules.push(Rule { class: b'e', bits: 0, abi: Align::ONE, preferred: Align::ONE })
            }
            b'i' | b'f' | b'v' | b'a' => {
                let bits = if class == b'a' { Ok(0) } else { parse_width(first) }?;
                let (abi, preferred) = parse_alignments(others, class == b'a')?;
                self.rules.retain(|rule| (rule.class, rule.bits) != (class, bits));
                self.rules.push(Rule { class, bits, abi, preferred });
            }
            b'n' if first == b"i" => others.iter().try_for_each(|field| parse_width(field).map(drop))?,
            b'n' => fields.iter().try_for_each(|field| parse_width(field).map(drop))?,
            b'm' if matches!(rest, [b':', b'e' | b'l' | b'o' | b'm' | b'x' | b'w' | b'a']) => {}
            b's' => {}
            _ => return Err("is unknown"),
        }
        Ok(())
    }

    /// Returns the string that the layout was parsed from.
    pub fn text(&self) -> &BStr {
        self.text.as_ref()
    }

    /// Returns whether the target is big-endian.
    pub fn is_big_endian(&self) -> bool {
        self.big_endian
    }

    /// Returns the address space of functions.
    #[inline]
    pub fn program_address_space(&self) -> u32 {
        self.program_space
    }

    /// Returns the address space of `alloca`.
    #[inline]
    pub fn alloca_address_space(&self) -> u32 {
        self.alloca_space
    }

    /// Returns the default address space of global variables.
    #[inline]
    pub fn globals_address_space(&self) -> u32 {
        self.globals_space
    }

    fn pointer(&self, address_space: u32) -> &PointerRule {
        let find = |space| self.pointers.iter().rfind(|rule| rule.address_space == space);
        find(address_space).or_else(|| find(0)).unwrap_or(&self.pointers[0])
    }

    /// Returns the bit width of a pointer in `address_space`.
    pub fn pointer_bits(&self, address_space: u32) -> u32 {
        self.pointer(address_space).bits
    }

    /// Returns the bit width of a `getelementptr` index in `address_space`.
    pub fn index_bits(&self, address_space: u32) -> u32 {
        self.pointer(address_space).index_bits
    }

    fn exact_rule(&self, class: u8, bits: u64) -> Option<(Align, Align)> {
        self.rules.iter().find(|rule| rule.class == class && u64::from(rule.bits) == bits).map(|r| (r.abi, r.preferred))
    }

    /// Returns the alignments of the narrowest integer rule of at least `bits`, or else of the widest rule.
    fn int_rule(&self, bits: u32) -> Option<(Align, Align)> {
        let ints = self.rules.iter().filter(|rule| rule.class == b'i');
        let fitting = ints.clone().filter(|rule| rule.bits >= bits).min_by_key(|rule| rule.bits);
        fitting.or_else(|| ints.max_by_key(|rule| rule.bits)).map(|rule| (rule.abi, rule.preferred))
    }

    fn cached_struct_layout(&self, ty: Type) -> Option<Option<Arc<StructLayout>>> {
        self.structs.read().unwrap_or_else(PoisonError::into_inner).get(&ty).cloned()
    }
}

impl Context {
    /// Returns the bit width of an integer, byte, floating-point or pointer type, or of a vector of those.
    pub fn bits_of(&self, ty: Type) -> Option<u64> {
        Some(match self.type_kind(ty) {
            TypeKind::Int(bits) | TypeKind::Byte(bits) => bits.into(),
            TypeKind::Float(kind) => kind.bits().into(),
            TypeKind::Pointer { address_space, .. } => self.layout.pointer_bits(address_space).into(),
            TypeKind::Vector { element, len, .. } => self.bits_of(element)?.checked_mul(len.into())?,
            TypeKind::X86Mmx => 64,
            TypeKind::X86Amx => 8192,
            _ => return None,
        })
    }

    /// Returns the integer type with the width of a pointer in address space 0: C's `size_t`.
    pub fn size_type(&self) -> Type {
        self.int_type(self.layout.pointer_bits(0))
    }

    /// Returns the size and alignment of `ty`, or `None` if it is unsized, a target type, or larger than 2^64 bytes.
    pub fn layout_of(&self, ty: Type) -> Option<TypeLayout> {
        let layout = &self.layout;
        let explicit = match self.type_kind(ty) {
            TypeKind::Struct { .. } => return Some(self.struct_layout(ty)?.whole),
            TypeKind::Array { element, len } => {
                let element = self.layout_of(element)?;
                let size = element.size.checked_mul(len)?;
                return Some(TypeLayout { store_size: size, size, ..element });
            }
            TypeKind::Int(bits) | TypeKind::Byte(bits) => layout.int_rule(bits),
            TypeKind::Pointer { address_space, .. } => {
                Some(layout.pointer(address_space)).map(|r| (r.abi, r.preferred))
            }
            TypeKind::Float(kind) => layout.exact_rule(b'f', kind.bits().into()),
            TypeKind::X86Amx => Some((Align(6), Align(6))),
            _ => layout.exact_rule(b'v', self.bits_of(ty)?).or_else(|| {
                // `ve`: a vector is aligned as its element is.
                let element = Some(self.scalar_type(ty)).filter(|&e| e != ty && layout.exact_rule(b'e', 0).is_some());
                self.layout_of(element?).map(|element| (element.align, element.preferred_align))
            }),
        };
        let store_size = self.bits_of(ty)?.div_ceil(8);
        let (align, preferred_align) = explicit.unwrap_or((Align::natural(store_size), Align::natural(store_size)));
        Some(TypeLayout { store_size, size: align.round_up(store_size)?, align, preferred_align })
    }

    /// Returns the layout of the struct `ty`, or `None` if it contains itself or has no [layout](Self::layout_of).
    pub fn struct_layout(&self, ty: Type) -> Option<Arc<StructLayout>> {
        if let Some(known) = self.layout.cached_struct_layout(ty) {
            return known;
        }
        // Innermost first and without recursion, since named structs nest to any depth.
        let mut open = rustc_hash::FxHashSet::default();
        let mut worklist = vec![(ty, false)];
        while let Some((ty, fields_done)) = worklist.pop() {
            let TypeKind::Struct { fields, packed } = self.type_kind(ty) else { continue };
            let inner = fields.iter().map(|&field| self.innermost_element(field));
            if fields_done {
                open.remove(&ty);
                let is_recursive = inner.clone().any(|field| field == ty || open.contains(&field));
                let layout = if is_recursive { None } else { self.compute_struct_layout(fields, packed).map(Arc::new) };
                self.layout.structs.write().unwrap_or_else(PoisonError::into_inner).insert(ty, layout);
            } else if self.layout.cached_struct_layout(ty).is_none() && open.insert(ty) {
                worklist.push((ty, true));
                worklist.extend(inner.map(|field| (field, false)));
            }
        }
        self.layout.cached_struct_layout(ty)?
    }

    fn innermost_element(&self, mut ty: Type) -> Type {
        while let TypeKind::Array { element, .. } = self.type_kind(ty) {
            ty = element;
        }
        ty
    }

    fn compute_struct_layout(&self, fields: &[Type], packed: bool) -> Option<StructLayout> {
        let (mut end, mut widest, mut offsets) = (0, Align::ONE, Vec::with_capacity(fields.len()));
        for &field in fields {
            let field = self.layout_of(field)?;
            let align = if packed { Align::ONE } else { field.align };
            let offset = align.round_up(end)?;
            offsets.push(offset);
            (end, widest) = (offset.checked_add(field.size)?, widest.max(align));
        }
        let (least, preferred) = self.layout.exact_rule(b'a', 0)?;
        let (store_size, align) = (widest.round_up(end)?, if packed { Align::ONE } else { widest.max(least) });
        let whole =
            TypeLayout { store_size, size: align.round_up(store_size)?, align, preferred_align: widest.max(preferred) };
        Some(StructLayout { whole, offsets: offsets.into() })
    }
}
