//! Collects the constant operands of a function that may contain an address.

use irgraft_ir::{Call, Const, Context, Function, Global, Inst, Use};

#[derive(Default)]
pub(super) struct Constants {
    /// The direct calls of functions that have local linkage.
    pub local_callees: Vec<(Global, Inst)>,
    /// Every constant operand except small integers and direct callees.
    pub operands: Vec<(Use, Const)>,
}

/// Returns the callee of `call`, if it is a global with the signature of the call.
pub(super) fn direct_callee(context: &Context, call: &Call<'_>) -> Option<Global> {
    call.callee.as_global().filter(|&callee| context.global(callee).value_type() == call.signature)
}

impl Constants {
    pub fn from_function(function: Function<'_>) -> Self {
        let mut found = Self::default();
        function.all_insts().for_each(|user| {
            let mut operands = function.operands(user);
            if let Some(callee) = function.as_call(user).and_then(|call| direct_callee(&function, &call)) {
                found.local_callees.extend(function.global(callee).linkage.is_local().then_some((callee, user)));
                operands.next_back();
            }
            for (operand, value) in operands.enumerate() {
                let constant = value.as_const().filter(|own| own.index().is_some() || own.as_global().is_some());
                found.operands.extend(constant.map(|constant| (Use { user, operand }, constant)));
            }
        });
        found
    }
}
