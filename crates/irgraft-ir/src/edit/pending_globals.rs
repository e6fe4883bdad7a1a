//! Adding globals during a body edit, which may run in parallel with others.

use bstr::BStr;

use super::editor::{ContextAccess, Editor};

use crate::{Const, Context, Global, GlobalData, StringId};

fn assert_owned(context: &Context, data: &GlobalData) {
    assert!(context.owns(data.clone()), "the data of the new global contains an id of another module");
}

/// Adding globals.
impl Editor<'_> {
    /// Adds a global. If its name is in use, it gets a numeric suffix.
    ///
    /// # Panics
    /// If `data` contains an id of another module.
    pub fn add_unique_global(&mut self, data: GlobalData) -> Global {
        match &mut self.context {
            ContextAccess::Exclusive(context) => context.add_unique_global(data),
            ContextAccess::Shared(context, order_key, _) => {
                assert_owned(context, &data);
                *order_key += 1;
                context.add_pending_global(data, *order_key)
            }
        }
    }

    /// See [`Module::c_string`](crate::Module::c_string).
    pub fn c_string(&mut self, text: impl AsRef<[u8]>) -> Const {
        self.add_c_string(GlobalData::c_string(self, text.as_ref()))
    }

    fn add_c_string(&mut self, data: GlobalData) -> Const {
        let global = self.add_unique_global(data);
        self.const_pointer_cast(global, self.byte_pointer())
    }

    /// Returns the function's name as a [C string](crate::Module::c_string).
    pub fn name_as_c_string(&mut self) -> Const {
        self.add_c_string(GlobalData::c_string(self, self.name()))
    }
}

impl Context {
    pub(super) fn add_unique_global(&mut self, data: GlobalData) -> Global {
        assert_owned(self, &data);
        let global = self.allocate_global(GlobalData { erased: false, ..data });
        self.insert_global(global);
        global
    }

    /// Returns the name of `global` without the `llvm.` prefix, if `global` is an intrinsic.
    pub fn intrinsic_name(&self, global: Global) -> Option<&BStr> {
        let name = self.text(self.global(global).name.unwrap_or(StringId::EMPTY));
        name.strip_prefix(b"llvm.").filter(|_| self.global(global).as_function().is_some()).map(BStr::new)
    }
}
