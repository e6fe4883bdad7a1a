//! The rules of target intrinsics that go beyond their signatures.

use irgraft_ir::{AttrIndex, AttrKind, Call, Type};

use super::BodyChecker;
use crate::verify::violation::CheckResult;

impl BodyChecker<'_, '_> {
    pub(super) fn check_target_intrinsic(&self, call: &Call<'_>, name: &str) -> CheckResult {
        let address_index = match name.split('.').take(2).collect::<smallvec::SmallVec<_, 2>>()[..] {
            ["aarch64", "ldxr" | "ldaxr"] | ["arm", "ldrex" | "ldaex"] => 0,
            ["aarch64", "stxr" | "stlxr"] | ["arm", "strex" | "stlex"] => 1,
            ["amdgcn", "mfma"] if name.starts_with("amdgcn.mfma.scale.") && name.ends_with("f8f6f4") => {
                return self.check_scaled_matrix_operands(call, name);
            }
            _ => return Ok(()),
        };
        // A typed pointer states the accessed type itself.
        if self.features().typed_pointers { Ok(()) } else { self.check_element_type(call, address_index) }
    }

    /// Checks that argument `index` of `call` has the `elementtype` attribute.
    pub(super) fn check_element_type(&self, call: &Call<'_>, index: usize) -> CheckResult {
        ensure!(
            self.has_attr(call.attributes, AttrIndex::Param(index), AttrKind::ElementType),
            "argument {index} of {} needs `elementtype`",
            self.name(call.callee)
        );
        Ok(())
    }

    /// Checks that both matrices of a scaled AMDGPU multiply-add have enough registers for their element formats.
    fn check_scaled_matrix_operands(&self, call: &Call<'_>, name: &str) -> CheckResult {
        /// The number of `i32` registers for each format: two 8-bit, two 6-bit and one 4-bit format.
        const REGISTER_COUNTS: [u32; 5] = [8, 8, 6, 6, 4];
        for index in 0..2 {
            let (Some(matrix), Some(format)) = (call.args.get(index), call.args.get(index + 3)) else { break };
            let ty = self.function.type_of(matrix);
            let Some(&needed) = self.int_value(format).and_then(|format| REGISTER_COUNTS.get(format as usize)) else {
                fail!("argument {} of `llvm.{name}` must be a format from 0 to 4", index + 3)
            };
            ensure!(
                self.scalar_type(ty) == Type::I32
                    && matches!(self.lanes(ty), Some((length @ (4 | 6 | 8), false)) if length >= needed),
                "argument {index} of `llvm.{name}` must be a vector of 4, 6 or 8 `i32`s",
                label("found {}, and its format needs at least {needed} elements", self.quote_type(ty))
            );
        }
        Ok(())
    }
}
