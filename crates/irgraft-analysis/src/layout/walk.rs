//! Lists the leaves and the padding of a type at every depth, visiting each array once.

use std::ops::Range;

use super::{Layout, LayoutId, LayoutKind, Layouts, MemberKind};

/// A byte range that repeats in each element of the enclosing arrays.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Region {
    /// The bytes when every index is 0.
    pub bytes: Range<u64>,
    /// The enclosing arrays, outermost first.
    pub repeats: Vec<Repeat>,
}

/// The repetition of a [`Region`] in one array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repeat {
    /// The distance between repetitions, in bytes.
    pub stride: u64,
    /// The number of repetitions, or 0 in a flexible array.
    pub count: u64,
}

/// A subobject that has no members or elements.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Leaf {
    /// The access path, such as `items[].count`. An unnamed member is identified by its index.
    pub path: String,
    /// The bytes that the leaf occupies.
    pub region: Region,
    /// The alignment of the leaf.
    pub align: u64,
    /// The bits of a bit-field, counted from the start of its first byte.
    pub bits: Option<Range<u64>>,
    /// The layout of the leaf's type.
    pub layout: LayoutId,
}

impl Region {
    fn subregion(&self, bytes: Range<u64>) -> Self {
        let at = |offset| self.bytes.start.saturating_add(offset);
        Self { bytes: at(bytes.start)..at(bytes.end), repeats: self.repeats.clone() }
    }

    fn element(&self, stride: u64, count: u64) -> Self {
        let mut element = self.subregion(0..stride);
        element.repeats.extend((count != 1).then_some(Repeat { stride, count }));
        element
    }
}

impl Layout<'_> {
    /// Returns the number of padding regions, including the tail padding.
    pub(super) fn region_count(&self) -> u64 {
        self.inner_region_count + u64::from(self.data_end < self.size)
    }
}

impl Layouts<'_> {
    /// Returns the leaves of `layout` in depth-first order. Virtual bases are omitted, since they have no fixed offset.
    pub fn leaves(&self, layout: LayoutId) -> impl Iterator<Item = Leaf> {
        let region = Region { bytes: 0..self[layout].size, repeats: Vec::new() };
        // A queued leaf has only the last component of its path, and the length of its parent's path in `path`.
        let mut worklist =
            vec![(0, Leaf { path: String::new(), region, align: self[layout].align, bits: None, layout })];
        let mut path = String::new();
        std::iter::from_fn(move || {
            loop {
                let (parent_length, outer) = worklist.pop()?;
                path.replace_range(parent_length.., &outer.path);
                let members = self[outer.layout].members();
                if let LayoutKind::Array { element, count } = self[outer.layout].kind {
                    let (region, align) =
                        (outer.region.element(self[element].size, count), self[element].align.min(outer.align));
                    worklist
                        .push((path.len(), Leaf { path: "[]".to_owned(), region, align, bits: None, layout: element }));
                } else if members.is_empty() {
                    return Some(Leaf { path: path.clone(), ..outer });
                }
                let separator = if path.is_empty() { "" } else { "." };
                for (index, member) in
                    members.iter().enumerate().rev().filter(|(_, member)| member.kind != MemberKind::VirtualBase)
                {
                    let leaf = Leaf {
                        path: member
                            .name
                            .map_or_else(|| format!("{separator}{index}"), |name| format!("{separator}{name}")),
                        region: outer.region.subregion(member.offset..member.end()),
                        align: member.align.min(outer.align),
                        bits: member.bits.as_ref().map(|bits| bits.start % 8..bits.end - member.offset * 8),
                        layout: member.layout,
                    };
                    worklist.push((path.len(), leaf));
                }
            }
        })
    }

    /// Returns the padding regions of `layout`, in order of offset. Each takes time logarithmic in the nesting depth.
    pub fn padding(&self, layout: LayoutId) -> impl Iterator<Item = Region> {
        (0..self[layout].region_count()).map(move |index| self.find_region(layout, index))
    }

    /// Returns the padding region of `id` at `index`, which is less than its region count.
    fn find_region(&self, mut id: LayoutId, mut index: u64) -> Region {
        let mut enclosing = Region { bytes: 0..0, repeats: Vec::new() };
        loop {
            let innermost = self.descend_heavy_path(id, |inner| {
                index.checked_sub(inner.first_region).is_some_and(|index| index < self[inner.layout].inner_region_count)
            });
            let layout = &self[innermost.layout];
            enclosing = enclosing.subregion(innermost.offset..innermost.offset + layout.size);
            index -= innermost.first_region;
            if index == layout.inner_region_count {
                return enclosing.subregion(layout.data_end..layout.size);
            }
            if let LayoutKind::Array { element, count } = layout.kind {
                (id, enclosing) = (element, enclosing.element(self[element].size, count));
                continue;
            }
            // The region is inside the last span that starts before it, or else it is the gap after that span.
            let next = layout.spans.partition_point(|span| span.first_region <= index);
            let previous = layout.spans[..next].last();
            match previous.and_then(|span| span.to_subobject()) {
                Some(inner) if index - inner.first_region < self[inner.layout].inner_region_count => {
                    enclosing = enclosing.subregion(inner.offset..inner.offset + self[inner.layout].size);
                    (id, index) = (inner.layout, index - inner.first_region);
                }
                _ => return enclosing.subregion(previous.map_or(0, |span| span.end)..layout.spans[next].start),
            }
        }
    }
}
