//! The memory that an instruction reads and writes.

use bstr::ByteSlice;
use irgraft_ir::{AttrIndex, AttrKind, Attribute, Call, Function, Inst, InstKind, Linkage, Module, Type, Value};

use super::lanes::{self, Lanes};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Load,
    Store,
}

/// The amount of memory that an access covers.
#[derive(Clone, Copy)]
pub(super) enum Extent {
    /// One value of a type.
    Type(Type),
    /// A number of bytes.
    Bytes(Value),
    /// One element for each active lane of a vector.
    Lanes(Lanes),
}

#[derive(Clone, Copy)]
pub(super) struct MemoryAccess {
    pub direction: Direction,
    pub address: Value,
    pub extent: Extent,
}

/// The argument indices of a function that copies or fills memory: the length, the sources and the destinations.
type BulkOperands = (usize, &'static [usize], &'static [usize]);

/// Returns the operands of the C library function or `libatomic` function `name`, or of its fortified variant.
fn find_bulk_operands(name: &[u8]) -> Option<BulkOperands> {
    let unfortified = name.strip_prefix(b"__").and_then(|name| name.strip_suffix(b"_chk"));
    Some(match unfortified.unwrap_or(name) {
        b"memcpy" | b"memmove" | b"mempcpy" => (2, &[1], &[0]),
        b"memset" | b"memset_explicit" => (2, &[], &[0]),
        b"bcopy" => (2, &[0], &[1]),
        b"bzero" | b"explicit_bzero" => (1, &[], &[0]),
        b"__atomic_load" => (0, &[1], &[2]),
        b"__atomic_store" => (0, &[2], &[1]),
        b"__atomic_exchange" => (0, &[1, 2], &[1, 3]),
        b"__atomic_compare_exchange" => (0, &[1, 2, 3], &[1]),
        _ => return None,
    })
}

/// Returns the library function for which `function` is a header's inline wrapper, as under `_FORTIFY_SOURCE`.
fn find_wrapped_name(function: Function<'_>) -> Option<&[u8]> {
    let name = function.name().as_bytes();
    name.strip_suffix(b".inline").or((function.data().linkage == Linkage::AvailableExternally).then_some(name))
}

/// Collects the accesses of instructions of one function.
pub(super) struct AccessFinder<'m> {
    module: &'m Module,
    function: Function<'m>,
    accesses: Vec<MemoryAccess>,
}

impl<'m> AccessFinder<'m> {
    pub fn new(module: &'m Module, function: Function<'m>) -> Self {
        Self { module, function, accesses: Vec::new() }
    }

    /// Returns the accesses of `inst`, loads first. Those within a called function are not included.
    pub fn find(&mut self, inst: Inst) -> &[MemoryAccess] {
        self.accesses.clear();
        let function = self.function;
        let extent_of = |value: Value| Extent::Type(function.type_of(value));
        match function.kind(inst) {
            InstKind::Load { address, .. } => self.add(Direction::Load, address, extent_of(inst.into())),
            InstKind::Store { address, value, .. } => self.add(Direction::Store, address, extent_of(value)),
            InstKind::AtomicRmw { address, value, .. } | InstKind::CmpXchg { address, new: value, .. } => {
                self.add(Direction::Load, address, extent_of(value));
                self.add(Direction::Store, address, extent_of(value));
            }
            InstKind::Call(call) => match (function.called_intrinsic(inst), function.called_assembly(&call)) {
                (Some(name), _) => self.visit_intrinsic(inst, &call, name),
                (_, Some(assembly)) => self.visit_assembly(&call, function.context().text(assembly.constraints)),
                _ => self.visit_call(&call),
            },
            _ => {}
        }
        self.accesses.sort_by_key(|access| access.direction == Direction::Store);
        &self.accesses
    }

    fn add(&mut self, direction: Direction, address: Value, extent: Extent) {
        // An old-style call of a library function may pass arguments of any type.
        if self.function.address_space(self.function.scalar_type(self.function.type_of(address))).is_some() {
            self.accesses.push(MemoryAccess { direction, address, extent });
        }
    }

    fn add_bulk(&mut self, call: &Call<'_>, (length_index, sources, destinations): BulkOperands) {
        let is_integer = |&length: &Value| self.function.int_bits(self.function.type_of(length)).is_some();
        let Some(length) = call.args.get(length_index).filter(is_integer) else { return };
        for (direction, indices) in [(Direction::Load, sources), (Direction::Store, destinations)] {
            for address in indices.iter().filter_map(|&index| call.args.get(index)) {
                self.add(direction, address, Extent::Bytes(length));
            }
        }
    }

    /// Returns the type that the attribute `kind` gives for argument `index` of `call`.
    fn find_type_attribute(&self, call: &Call<'_>, index: usize, kind: AttrKind) -> Option<Type> {
        let callee = call.target.and_then(|target| self.function.global(target).as_function());
        let mut lists = [call.attributes].into_iter().chain(callee.map(|callee| callee.attributes));
        lists.find_map(|list| match self.function.find_attr(list, AttrIndex::Param(index), kind)? {
            &Attribute::Type(_, ty) => Some(ty),
            _ => None,
        })
    }

    fn visit_call(&mut self, call: &Call<'_>) {
        for (index, argument) in call.args.enumerate() {
            if let Some(ty) = self.find_type_attribute(call, index, AttrKind::ByVal) {
                self.add(Direction::Load, argument, Extent::Type(ty));
            }
        }
        // The access of a wrapper is attributed to its caller. A definition of the program's own has its own sites.
        let Some(target) = call.target else { return };
        let name = match self.module.function(target) {
            Some(callee) => find_wrapped_name(callee),
            None => Some(self.module.global_name(target).as_bytes()),
        };
        let Some(name) = name else { return };
        if let Some(operands) = find_bulk_operands(name) {
            if find_wrapped_name(self.function).and_then(find_bulk_operands).is_none() {
                self.add_bulk(call, operands);
            }
        } else if let Some((operation, size)) =
            name.strip_prefix(b"__atomic_").and_then(|rest| rest.rsplit_once_str("_"))
            && let Some(size) = size.to_str().ok().and_then(|size| size.parse::<u8>().ok())
            && let Some(address) = call.args.get(0)
        {
            let extent = Extent::Bytes(self.function.i64(size.into()).into());
            if operation != b"store" {
                self.add(Direction::Load, address, extent);
            }
            if operation != b"load" {
                self.add(Direction::Store, address, extent);
            }
        }
    }

    /// Adds the indirect operands of inline assembly, such as `"+m"(x)`.
    fn visit_assembly(&mut self, call: &Call<'_>, constraints: &[u8]) {
        let takes_argument = |constraint: &&[u8]| {
            matches!(constraint, [b'=', b'*', ..]) || !matches!(constraint, [] | [b'=' | b'~' | b'!', ..])
        };
        for (index, (constraint, address)) in
            constraints.split_str(",").filter(takes_argument).zip(call.args).enumerate()
        {
            if let Some(ty) = self.find_type_attribute(call, index, AttrKind::ElementType) {
                let direction = if constraint.starts_with(b"=") { Direction::Store } else { Direction::Load };
                self.add(direction, address, Extent::Type(ty));
            }
        }
    }

    fn visit_intrinsic(&mut self, inst: Inst, call: &Call<'_>, name: &[u8]) {
        let function = self.function;
        if let Some(family @ (b"memcpy" | b"memmove" | b"memset")) = name.split_str(".").next() {
            if find_wrapped_name(function).and_then(find_bulk_operands).is_none() {
                find_bulk_operands(family).into_iter().for_each(|operands| self.add_bulk(call, operands));
            }
        } else if let Some((is_store, address, lanes)) = lanes::decode(function, inst, call, name) {
            self.add(if is_store { Direction::Store } else { Direction::Load }, address, Extent::Lanes(lanes));
        } else if let Some((direction, address, ty)) = decode_vector_access(function, inst, call, name) {
            self.add(direction, address, Extent::Type(ty));
        }
    }
}

/// Decodes the unmasked vector loads and stores of x86 and NEON for which Clang emits the intrinsic `name`.
fn decode_vector_access(
    function: Function<'_>,
    inst: Inst,
    call: &Call<'_>,
    name: &[u8],
) -> Option<(Direction, Value, Type)> {
    if name.starts_with(b"x86.sse3.ldu.dq") || name.starts_with(b"x86.avx.ldu.dq") {
        return Some((Direction::Load, call.args.get(0)?, function.type_of(inst)));
    }
    let operation = name.strip_prefix(b"aarch64.neon.")?.split_str(".").next()?;
    let (direction, vector_type, variant) = match operation.split_at_checked(2)? {
        (b"ld", variant) => (Direction::Load, function.member_type(function.type_of(inst), 0)?, variant),
        (b"st", variant) => (Direction::Store, function.type_of(call.args.get(0)?), variant),
        _ => return None,
    };
    let (register_count, ty) = match *variant {
        [count @ b'2'..=b'4'] | [b'1', b'x', count @ b'2'..=b'4'] => (count, vector_type),
        // `ld2r` and `ld2lane` access one element for each register.
        [count @ b'2'..=b'4', ..] => (count, function.scalar_type(vector_type)),
        _ => return None,
    };
    Some((direction, { call.args }.next_back()?, function.array_type(ty, u64::from(register_count - b'0'))))
}
