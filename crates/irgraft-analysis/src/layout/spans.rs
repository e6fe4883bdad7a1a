//! Which bytes of a type are padding.

use std::ops::Range;

use smallvec::SmallVec;

use super::heavy_path::Subobject;
use super::{Layout, LayoutId, LayoutKind, Layouts, Member, MemberKind};

/// A range of a struct's bytes that contains data.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub start: u64,
    pub end: u64,
    /// The layout of the member at `start`, if no other member overlaps it. It may contain padding.
    pub inner: Option<LayoutId>,
    /// The number of the struct's padding regions that precede `start`.
    pub first_region: u64,
}

impl Span {
    fn new(bytes: Range<u64>, inner: Option<LayoutId>) -> Self {
        Self { start: bytes.start, end: bytes.end, inner, first_region: 0 }
    }

    pub(super) fn to_subobject(self) -> Option<Subobject> {
        self.inner.map(|layout| Subobject { layout, offset: self.start, first_region: self.first_region })
    }
}

/// The bytes that an access may touch: `size` of them at one of `first`, `first + stride`, and so on up to `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct StridedRange {
    pub first: u64,
    pub last: u64,
    /// 0 if `first` is `last`.
    pub stride: u64,
    pub size: u64,
}

impl StridedRange {
    pub(crate) fn exact(bytes: Range<u64>) -> Self {
        Self { first: bytes.start, last: bytes.start, stride: 0, size: bytes.end.saturating_sub(bytes.start) }
    }

    pub(crate) fn end(self) -> u64 {
        self.last.saturating_add(self.size)
    }

    /// Returns this range, translated to start at `first`.
    pub(crate) fn translated_to(self, first: u64) -> Self {
        Self { first, last: first.saturating_add(self.last - self.first), ..self }
    }
}

impl<'m> Layouts<'m> {
    /// Computes the padding of `record`, a struct or a union, and adds it.
    pub(super) fn add_record(&mut self, mut record: Layout<'m>) -> LayoutId {
        let has_hidden_base = |member: &Member<'_>| {
            member.kind == MemberKind::VirtualBase
                || (member.kind == MemberKind::Base && self[member.layout].has_hidden_bases)
        };
        record.has_hidden_bases = record.members().iter().any(has_hidden_base);
        let LayoutKind::Struct(members) = &record.kind else {
            record.has_flexible_array = record.members().iter().any(|member| self[member.layout].has_flexible_array);
            return self.add(record);
        };
        let mut spans: Vec<Span> = Vec::new();
        let mut push = |span: Span| match spans.last_mut() {
            _ if span.start >= span.end => {}
            Some(last) if span.start < last.end => *last = Span { end: last.end.max(span.end), inner: None, ..*last },
            _ => spans.push(span),
        };
        // Where data that no member accounts for may start.
        let mut unaccounted = record.has_hidden_bases.then_some(0);
        for member in members {
            let (inner, start) = (&self[member.layout], member.offset.min(record.size));
            let is_whole = member.bits.is_none() && member.size == inner.size && member.end() <= record.size;
            let end = if is_whole { start + inner.data_end } else { member.end().min(record.size) };
            if let Some(from) = unaccounted {
                push(Span::new(from..start, None));
            }
            push(Span::new(start..end, is_whole.then_some(member.layout)));
            let is_unsized = member.size == 0 && matches!(inner.kind, LayoutKind::Opaque);
            let extends_past_end = record.has_hidden_bases || inner.has_flexible_array || is_unsized;
            unaccounted = (extends_past_end || (unaccounted.is_some() && start == end))
                .then(|| end.max(unaccounted.unwrap_or(0)));
        }
        if let Some(from) = unaccounted {
            push(Span::new(from..record.size, None));
        }
        let data = |span: &Span| span.inner.map_or(span.end - span.start, |id| self[id].size - self[id].padding);
        record.padding = record.size - spans.iter().map(data).sum::<u64>();
        record.has_flexible_array = unaccounted.is_some() && !record.has_hidden_bases;
        let mut previous_end = 0;
        for span in &mut spans {
            span.first_region = record.inner_region_count + u64::from(span.start > previous_end);
            record.inner_region_count =
                span.first_region + span.inner.map_or(0, |inner| self[inner].inner_region_count);
            previous_end = span.end;
        }
        record.data_end = previous_end;
        let longest = spans.iter().filter(|span| span.inner.is_some()).max_by_key(|span| span.end - span.start);
        record.heavy_path = self.extend_heavy_path(longest.and_then(|span| span.to_subobject()));
        self.add(Layout { spans, ..record })
    }

    /// Whether `bytes` is a non-empty range of `layout` that contains only padding, at any depth.
    pub fn is_padding(&self, layout: LayoutId, bytes: Range<u64>) -> bool {
        self.is_strided_padding(layout, StridedRange::exact(bytes))
    }

    /// Whether all of `footprint` is padding. A strided range must stay within one array or one hole.
    pub(crate) fn is_strided_padding(&self, layout: LayoutId, footprint: StridedRange) -> bool {
        if footprint.size == 0 || footprint.end() > self[layout].size {
            return false;
        }
        let mut worklist = SmallVec::<_, 4>::from([(layout, footprint)]);
        while let Some((id, part)) = worklist.pop() {
            let innermost = self.descend_heavy_path(id, |inner| {
                inner.offset <= part.first && part.end() <= inner.offset + self[inner.layout].data_end
            });
            let (layout, part) = (&self[innermost.layout], part.translated_to(part.first - innermost.offset));
            if part.first >= layout.data_end {
                continue;
            }
            match layout.kind {
                _ if part.size > layout.padding => return false,
                LayoutKind::Array { element, .. } => {
                    let unit = self[element].size;
                    let start = part.first % unit;
                    let end = start + part.size.min(layout.data_end - part.first);
                    if part.stride == 0 || (part.stride % unit == 0 && part.end() <= layout.data_end) {
                        worklist.push((element, StridedRange::exact(start..end.min(unit))));
                        worklist.extend((end > unit).then(|| (element, StridedRange::exact(0..unit.min(end - unit)))));
                    } else if part.translated_to(start).end() <= unit {
                        worklist.push((element, part.translated_to(start)));
                    } else {
                        return false;
                    }
                }
                _ => {
                    let later = &layout.spans[layout.spans.partition_point(|span| span.end <= part.first)..];
                    for span in later.iter().take_while(|span| span.start < part.end()) {
                        let within = if span.start <= part.first && part.end() <= span.end {
                            part.translated_to(part.first - span.start)
                        } else {
                            StridedRange::exact(
                                part.first.saturating_sub(span.start)..part.end().min(span.end) - span.start,
                            )
                        };
                        let Some(inner) = span.inner else { return false };
                        worklist.push((inner, within));
                    }
                }
            }
        }
        true
    }

    /// Returns the element size of each array that contains the byte at `offset`, outermost first.
    pub(crate) fn arrays_at(&self, layout: LayoutId, offset: u64) -> impl Iterator<Item = u64> {
        let inward = |&(id, offset): &(LayoutId, u64)| match self[id].kind {
            LayoutKind::Array { element, .. } => Some((element, offset.checked_rem(self[element].size)?)),
            _ => {
                let spans = &self[id].spans;
                let span = spans.get(spans.partition_point(|span| span.end <= offset))?;
                Some((span.inner?, offset.checked_sub(span.start)?))
            }
        };
        std::iter::successors(Some((layout, offset)), inward).filter_map(|(id, _)| match self[id].kind {
            LayoutKind::Array { element, .. } => Some(self[element].size),
            _ => None,
        })
    }

    /// Returns the gaps between the members of the struct `layout` and after the last, without the padding inside them.
    pub fn holes(&self, layout: LayoutId) -> Vec<Range<u64>> {
        let (mut holes, mut end) = (Vec::new(), 0);
        let size = self[layout].size;
        for bytes in
            self[layout].members().iter().map(|member| member.offset..member.end()).chain(std::iter::once(size..size))
        {
            if self.is_padding(layout, end..bytes.start) {
                holes.push(end..bytes.start);
            }
            end = end.max(bytes.end);
        }
        holes
    }
}
