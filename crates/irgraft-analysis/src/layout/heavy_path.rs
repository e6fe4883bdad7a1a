//! Finds the innermost subobject that contains a position, in time logarithmic in the nesting depth.
//!
//! Each layout links to its heavy child: the member with the longest span, or the element of a one-element array. Any
//! other child has at most half of the bytes, so a descent leaves a heavy path at most 64 times. Skew-binary jump
//! pointers search one heavy path.

use super::{LayoutId, Layouts};

/// A member or element at any depth, relative to an enclosing layout.
#[derive(Clone, Copy, Debug)]
pub(super) struct Subobject {
    pub layout: LayoutId,
    pub offset: u64,
    /// The number of the enclosing layout's padding regions that precede `offset`.
    pub first_region: u64,
}

impl Subobject {
    /// Returns `layout` as a subobject at offset 0.
    pub(super) fn root(layout: LayoutId) -> Self {
        Self { layout, offset: 0, first_region: 0 }
    }

    /// Makes `inner`, which is relative to this subobject, relative to the enclosing layout.
    fn compose(self, inner: Self) -> Self {
        Self { offset: self.offset + inner.offset, first_region: self.first_region + inner.first_region, ..inner }
    }
}

/// The links from a layout into its heavy path.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HeavyPath {
    child: Option<Subobject>,
    /// The child, or a deeper subobject on the path.
    jump: Option<Subobject>,
    /// The number of subobjects on the path.
    length: usize,
}

impl Layouts<'_> {
    /// Returns the heavy path of a new layout whose heavy child is `child`.
    pub(super) fn extend_heavy_path(&self, child: Option<Subobject>) -> HeavyPath {
        let Some(child) = child else { return HeavyPath::default() };
        let path_length = |subobject: Subobject| self[subobject.layout].heavy_path.length;
        let follow_jump = |from: Subobject| Some(from.compose(self[from.layout].heavy_path.jump?));
        let long_jump = follow_jump(child).and_then(|first| {
            let first_distance = path_length(child) - path_length(first);
            follow_jump(first).filter(|&second| path_length(first) - path_length(second) == first_distance)
        });
        HeavyPath { child: Some(child), jump: long_jump.or(Some(child)), length: path_length(child) + 1 }
    }

    /// Returns the innermost subobject on the heavy path of `layout` that satisfies `contains`, or else `layout`.
    ///
    /// If `contains` is true of a subobject, it must be true of those that enclose it.
    pub(super) fn descend_heavy_path(&self, layout: LayoutId, contains: impl Fn(&Subobject) -> bool) -> Subobject {
        let mut current = Subobject::root(layout);
        loop {
            let HeavyPath { child, jump, .. } = self[current.layout].heavy_path;
            match [jump, child].into_iter().flatten().map(|link| current.compose(link)).find(&contains) {
                Some(inner) => current = inner,
                None => return current,
            }
        }
    }
}
