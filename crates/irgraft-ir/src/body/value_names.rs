//! Queries over all the value names of a body.

use super::Function;

impl Function<'_> {
    /// Returns whether a value of the function has, or once had, a name that contains a zero byte.
    #[doc(hidden)]
    pub fn has_stored_name_with_zero_byte(self) -> bool {
        let mut offset = 0;
        while let Some(name) = self.body.name_at(offset) {
            if name.contains(&0) {
                return true;
            }
            offset += (size_of::<u32>() + name.len()) as u32;
        }
        false
    }
}
