//! Interned byte strings.

use bstr::BStr;

use crate::{Context, StringId};

impl StringId {
    /// Returns an index below [`Context::string_count`], for side tables. It may differ between runs.
    #[inline]
    #[doc(hidden)]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

impl Context {
    /// Interns `text` and returns its id. Equal strings have equal ids.
    pub fn intern_string(&self, text: impl AsRef<[u8]>) -> StringId {
        StringId::new(self.strings.intern_slice(text.as_ref()), self.id)
    }

    /// Returns the id of `text`, if it has been interned.
    pub fn find_string(&self, text: impl AsRef<[u8]>) -> Option<StringId> {
        let text = text.as_ref();
        self.strings.find(text, |known| **known == *text).map(|index| StringId::new(index, self.id))
    }

    /// Returns the number of interned strings.
    #[doc(hidden)]
    pub fn string_count(&self) -> usize {
        self.strings.len()
    }

    /// Returns the bytes of the interned string `id`.
    #[inline]
    pub fn text(&self, id: StringId) -> &BStr {
        self.id.check(id.module, "string");
        BStr::new(self.strings.get(id.index))
    }
}
