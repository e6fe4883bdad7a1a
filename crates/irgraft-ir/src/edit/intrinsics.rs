//! Calls to intrinsics, checked against the intrinsic table.

use super::error::{Result, invalid};
use super::{Args, Builder, ExpectedType, Operand};
use crate::{Align, AttrKind, AttrSet, Attribute, Context, Inst, Intrinsic, Opcode, Type, Value};

/// Returns the intrinsic called `full_name` in the LLVM version of `context`.
fn find_intrinsic(context: &Context, full_name: &str) -> Result<Intrinsic> {
    let version = context.features().version;
    if let Some(intrinsic) = Intrinsic::find(full_name, version) {
        return Ok(intrinsic);
    }
    let versions = Intrinsic::candidates(full_name).map(Intrinsic::versions);
    match (versions.clone().map(|range| range.first).min(), versions.map(|range| range.last).max()) {
        (Some(first), Some(last)) => {
            invalid!("`{full_name}` exists in LLVM {first} to {last}, but the module is for LLVM {version}")
        }
        _ => invalid!("`{full_name}` is not an intrinsic"),
    }
}

impl Builder<'_, '_> {
    /// Inserts a call to the intrinsic `name`, with or without the `llvm.` prefix, and declares it if necessary.
    ///
    /// `overloads` are the types in the suffix of its full name, so `intrinsic("fabs", &[Type::DOUBLE], Type::DOUBLE,
    /// [x])` calls `llvm.fabs.f64`. If `overloads` is empty, they are inferred from `result` and `args`.
    ///
    /// # Errors
    /// If the module's LLVM version has no such intrinsic, or `overloads`, `result` or `args` do not match its type.
    #[doc(alias = "CreateIntrinsic")]
    pub fn intrinsic(&mut self, name: &str, overloads: &[Type], result: Type, args: impl Args) -> Result<Inst> {
        let full_name = format!("llvm.{}", name.strip_prefix("llvm.").unwrap_or(name));
        overloads.iter().chain([&result]).try_for_each(|&ty| self.check_id(ty, "type"))?;
        let intrinsic = find_intrinsic(self, &full_name)?;
        let is_inferred = overloads.is_empty() && intrinsic.overload_count() > 0;
        if !is_inferred && overloads.len() != intrinsic.overload_count() {
            return invalid!(
                "`{full_name}` is overloaded on {} types, but {} were given",
                intrinsic.overload_count(),
                overloads.len()
            );
        }
        let explicit = if is_inferred { None } else { intrinsic.function_type(self, overloads) };
        let get_param = |index: usize| self.signature(explicit?)?.params.get(index).copied();
        let args = args.into_values(self, |index| get_param(index).map_or(ExpectedType::Any, ExpectedType::Exact))?;
        let params = args.iter().map(|&arg| Ok(self.type_of(self.check(arg)?))).collect::<Result<Vec<_>>>()?;
        let requested = self.function_type(result, &params);
        let matched = if is_inferred {
            intrinsic.match_type(self, requested)
        } else {
            explicit.and_then(|ty| intrinsic.match_type(self, ty))
        };
        let has_result = |&ty: &Type| self.signature(ty).is_some_and(|signature| signature.result == result);
        let signature =
            matched.as_ref().and_then(|overloads| intrinsic.function_type(self, overloads)).filter(has_result);
        let (Some(overloads), Some(signature)) = (matched, signature) else {
            return invalid!("`{full_name}` has no overload of type `{}`", self.display_type(requested));
        };
        let mangled_name = intrinsic.mangled_name(self, &overloads);
        if full_name["llvm.".len()..] != *intrinsic.name() && mangled_name != full_name {
            return invalid!("`{full_name}` is not an intrinsic; the overload for these types is `{mangled_name}`");
        }
        // The declaration is added last, so that a rejected call does not leave it in the module.
        self.check_args(signature, &args)?;
        self.check_insertion_point(Opcode::Call)?;
        let callee = self.editor.declare_function(mangled_name, signature)?;
        self.call(callee, args)
    }

    /// Inserts a call to `llvm.memcpy` that copies `size` bytes. Both pointers are assumed to have alignment `align`.
    ///
    /// # Errors
    /// If `destination` or `source` is not a pointer, or `size` is not an integer.
    #[doc(alias = "CreateMemCpy")]
    pub fn memcpy(
        &mut self,
        destination: impl Into<Value>,
        source: impl Into<Value>,
        size: impl Operand,
        align: Align,
    ) -> Result<Inst> {
        let size = self.check(size.into_value(self, ExpectedType::Exact(self.size_type()))?)?;
        self.int_bits(self.type_of(size)).ok_or_else(|| self.wrong_type(size, "an integer"))?;
        let call = self.with_rollback(|builder| {
            let destination = builder.cast_to_pointer_to(destination.into(), Type::I8)?;
            let source = builder.cast_to_pointer_to(source.into(), Type::I8)?;
            let overloads = [destination, source, size].map(|value| builder.type_of(value));
            builder.intrinsic("memcpy", &overloads, Type::VOID, (destination, source, size, false))
        })?;
        self.editor.edit_call(call, |context, call| {
            let aligned = context.attr_set(&[Attribute::Int(AttrKind::Alignment, align.bytes())]);
            call.attributes = context.attr_list(&[AttrSet::EMPTY, AttrSet::EMPTY, aligned, aligned]);
        })?;
        Ok(call)
    }
}
