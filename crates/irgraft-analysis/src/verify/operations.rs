//! The typing rules of the operations that both instructions and constant expressions perform.

use irgraft_ir::{Const, ConstKind, Flags, InstDescriptor, InstProperties, Opcode, Type, TypeKind};

use super::checker::SharedState;
use super::types::TypeProperties;
use super::violation::CheckResult;

/// The type of an operand, and its value if it is a constant.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub ty: Type,
    pub constant: Option<Const>,
}

impl SharedState<'_> {
    /// Checks the rules for any opcode.
    #[inline(always)]
    pub fn check_descriptor(&self, InstDescriptor { opcode, ty, flags, .. }: InstDescriptor<'_>) -> CheckResult {
        self.check_type(ty)?;
        if flags.is_empty() { Ok(()) } else { self.check_flags(opcode, ty, flags) }
    }

    #[inline(never)]
    fn check_flags(&self, opcode: Opcode, ty: Type, flags: Flags) -> CheckResult {
        let unavailable = flags - opcode.allowed_flags_in(self.features().version);
        if !unavailable.is_empty() {
            let invalid_flags = flags - opcode.allowed_flags();
            ensure!(invalid_flags.is_empty(), "`{opcode}` cannot be `{invalid_flags}`");
            self.check_version(format_args!("`{opcode} {unavailable}`"), opcode.flag_versions(flags))?;
        }
        ensure!(
            !flags.intersects(Flags::FAST) || opcode == Opcode::FCmp || self.is_float_aggregate(ty),
            "fast-math flags need a floating-point result",
            label("the result type is {}", self.quote_type(ty))
        );
        Ok(())
    }

    #[inline(always)]
    pub fn check_result(&self, descriptor: InstDescriptor<'_>, expected: Type) -> CheckResult {
        if descriptor.ty == expected { Ok(()) } else { self.reject_result(descriptor.opcode, descriptor.ty, expected) }
    }

    #[cold]
    fn reject_result(&self, opcode: Opcode, found: Type, expected: Type) -> CheckResult {
        fail!(
            "`{opcode}` has the wrong result type",
            label("expected {}, found {}", self.quote_type(expected), self.quote_type(found))
        )
    }

    #[inline]
    pub fn check_same_type(&self, opcode: Opcode, first: Type, second: Type) -> CheckResult {
        ensure!(
            first == second,
            "the operands of `{opcode}` differ in type",
            label("{} and {}", self.quote_type(first), self.quote_type(second))
        );
        Ok(())
    }

    #[inline]
    fn check_class(&self, opcode: Opcode, ty: Type, class: TypeProperties) -> CheckResult {
        let expected = match class {
            TypeProperties::INT => "integers",
            TypeProperties::FLOAT => "floating-point numbers",
            TypeProperties::VECTOR => "vectors",
            _ => "integers or pointers",
        };
        ensure!(self.is(ty, class), "`{opcode}` operates on {expected}", label("found {}", self.quote_type(ty)));
        Ok(())
    }

    /// Returns whether `ty` is `i1`, or a vector of those, as `like` is a scalar or a vector.
    #[inline]
    pub fn is_mask_for(&self, ty: Type, like: Type) -> bool {
        self.lanes(ty) == self.lanes(like) && self.scalar_type(ty) == Type::I1
    }

    #[inline]
    pub fn check_operation(&self, descriptor: InstDescriptor<'_>, operands: &[Operand]) -> CheckResult {
        let opcode = descriptor.opcode;
        let result = match (opcode, descriptor.properties, operands) {
            (_, InstProperties::Gep(source), [base, indices @ ..]) => self.check_gep(source, base.ty, indices)?,
            (_, InstProperties::Compare(_), [left, right]) => self.check_comparison(opcode, left.ty, right.ty)?,
            (_, _, [left, right]) if opcode.is_binary() => {
                self.check_same_type(opcode, left.ty, right.ty)?;
                self.check_class(
                    opcode,
                    left.ty,
                    if opcode.is_float_binary() { TypeProperties::FLOAT } else { TypeProperties::INT },
                )?;
                left.ty
            }
            (_, _, [value]) if opcode.is_cast() => {
                ensure!(
                    self.is_valid_cast(opcode, value.ty, descriptor.ty),
                    "`{opcode}` cannot convert {} to {}",
                    self.quote_type(value.ty),
                    self.quote_type(descriptor.ty)
                );
                return self.check_version(format_args!("`{opcode}`"), opcode.versions());
            }
            (Opcode::FNeg, _, [value]) => {
                self.check_class(opcode, value.ty, TypeProperties::FLOAT).map(|()| value.ty)?
            }
            (Opcode::Freeze, _, [value]) => value.ty,
            (Opcode::Select, _, [condition, left, right]) => {
                self.check_same_type(opcode, left.ty, right.ty)?;
                ensure!(left.ty != Type::TOKEN, "`select` cannot choose between tokens");
                ensure!(
                    condition.ty == Type::I1 || self.is_mask_for(condition.ty, left.ty),
                    "the condition of `select` must be `i1`, or a vector with one for each element",
                    label("found {}", self.quote_type(condition.ty))
                );
                left.ty
            }
            (Opcode::ExtractElement, _, [vector, index]) => self.check_element(opcode, vector.ty, index.ty)?,
            (Opcode::InsertElement, _, [vector, element, index]) => {
                self.check_same_type(opcode, self.check_element(opcode, vector.ty, index.ty)?, element.ty)?;
                vector.ty
            }
            (Opcode::ShuffleVector, _, &[left, right, mask]) => {
                self.check_same_type(opcode, left.ty, right.ty)?;
                self.check_shuffle(left.ty, mask)?
            }
            (Opcode::ExtractValue, InstProperties::Indices(path), [whole]) => {
                self.check_path(opcode, whole.ty, path)?
            }
            (Opcode::InsertValue, InstProperties::Indices(path), [whole, member]) => {
                self.check_same_type(opcode, self.check_path(opcode, whole.ty, path)?, member.ty)?;
                whole.ty
            }
            _ => fail!("`{opcode}` is not valid with {} operands", operands.len()),
        };
        self.check_result(descriptor, result)
    }

    /// Returns the result type of an `icmp` or `fcmp` of the types `left` and `right`.
    pub fn check_comparison(&self, opcode: Opcode, left: Type, right: Type) -> CheckResult<Type> {
        self.check_same_type(opcode, left, right)?;
        let class =
            if opcode == Opcode::FCmp { TypeProperties::FLOAT } else { TypeProperties::INT | TypeProperties::POINTER };
        self.check_class(opcode, left, class)?;
        Ok(self.compare_type(left))
    }

    /// Returns the result type of a `getelementptr`.
    pub fn check_gep(&self, source: Type, base: Type, indices: &[Operand]) -> CheckResult<Type> {
        ensure!(
            self.is(base, TypeProperties::POINTER),
            "`getelementptr` needs a pointer",
            label("found {}", self.quote_type(base))
        );
        self.check_pointee(self.scalar_type(base), source)?;
        self.check_type(source)?;
        if self.is(source, TypeProperties::UNSIZED | TypeProperties::SCALABLE) {
            ensure!(
                !self.is(source, TypeProperties::UNSIZED) && !matches!(self.type_kind(source), TypeKind::Struct { .. }),
                "`getelementptr` cannot index {}",
                self.quote_type(source),
                label("it has no fixed size")
            );
        }
        let mut lanes = self.lanes(base);
        for index in indices {
            ensure!(
                self.is(index.ty, TypeProperties::INT),
                "an index must be an integer",
                label("found {}", self.quote_type(index.ty))
            );
            if let Some(own) = self.lanes(index.ty) {
                ensure!(*lanes.get_or_insert(own) == own, "the vectors of a `getelementptr` differ in length");
            }
        }
        // A scalable vector is no constant that could name a field.
        let constant = |index: &Operand| {
            index.constant.filter(|_| lanes.is_none() || !self.is(index.ty, TypeProperties::SCALABLE))
        };
        match self.gep_type(source, base, indices.iter().map(|index| (index.ty, constant(index)))) {
            Some(result) => Ok(result),
            None => fail!(
                "invalid `getelementptr` indices for source element type {}",
                self.quote_type(source),
                label("a struct takes an `i32` constant below its number of fields, and a scalar takes none")
            ),
        }
    }

    /// Under typed pointers, rejects a `pointer` to anything but `accessed`.
    #[inline]
    pub fn check_pointee(&self, pointer: Type, accessed: Type) -> CheckResult {
        ensure!(
            !self.features().typed_pointers || self.pointee(pointer).is_none_or(|pointee| pointee == accessed),
            "{} does not point to {}",
            self.quote_type(pointer),
            self.quote_type(accessed),
            label("a typed pointer needs a `bitcast`")
        );
        Ok(())
    }

    fn check_element(&self, opcode: Opcode, vector: Type, index: Type) -> CheckResult<Type> {
        self.check_class(opcode, vector, TypeProperties::VECTOR)?;
        ensure!(
            self.is_scalar(index, TypeProperties::INT),
            "an index must be an integer",
            label("found {}", self.quote_type(index))
        );
        Ok(self.scalar_type(vector))
    }

    fn check_shuffle(&self, vector: Type, mask: Operand) -> CheckResult<Type> {
        let (Some((len, scalable)), Some(result)) = (self.lanes(vector), self.shuffle_type(vector, mask.ty)) else {
            fail!(
                "`shufflevector` operates on vectors",
                label("found {} and {}", self.quote_type(vector), self.quote_type(mask.ty))
            )
        };
        let picks = |index| {
            matches!(self.const_kind(index), ConstKind::Undef | ConstKind::Poison)
                || self.unsigned_value(index).is_some_and(|index| index < 2 * u64::from(len))
        };
        let in_range = mask.constant.is_some_and(|mask| match self.const_kind(mask) {
            ConstKind::Zero | ConstKind::Undef | ConstKind::Poison => true,
            ConstKind::Aggregate(_) | ConstKind::Splat(_) => {
                !scalable && self.const_operands(mask).iter().copied().all(picks)
            }
            _ => false,
        });
        ensure!(
            in_range
                && self.scalar_type(mask.ty) == Type::I32
                && self.is(mask.ty, TypeProperties::SCALABLE) == scalable,
            "the mask of `shufflevector` must be a constant vector of `i32`s that name elements of its operands"
        );
        Ok(result)
    }

    fn check_path(&self, opcode: Opcode, aggregate: Type, path: &[u32]) -> CheckResult<Type> {
        match self.indexed_type(aggregate, path).filter(|_| !path.is_empty()) {
            Some(member) => Ok(member),
            None => fail!("the indices of `{opcode}` are out of range for {}", self.quote_type(aggregate)),
        }
    }
}
