//! An order of fields that makes a struct smaller.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use super::{LayoutId, LayoutKind, Layouts, Member, MemberKind};

/// An order of a struct's members that reduces its size.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reordering {
    /// The size of the reordered struct, in bytes.
    pub size: u64,
    /// The index of each [member](super::Layout::members), in the new order.
    pub order: Vec<usize>,
}

/// Returns the bit offset that C gives `member` after `used` bits. A bit-field does not straddle units of its type.
fn compute_bit_offset(layouts: &Layouts<'_>, member: &Member<'_>, used: u128) -> u128 {
    let (unit, capacity) = (u128::from(member.align) * 8, u128::from(layouts[member.layout].size) * 8);
    let fits = member.bits.is_some() && used % unit + width(member) <= capacity;
    if fits { used } else { used.next_multiple_of(unit) }
}

fn width(member: &Member<'_>) -> u128 {
    member.bits.as_ref().map_or(u128::from(member.size) * 8, |bits| (bits.end - bits.start).into())
}

fn bit_offset(member: &Member<'_>) -> u128 {
    member.bits.as_ref().map_or(u128::from(member.offset) * 8, |bits| bits.start.into())
}

impl Layouts<'_> {
    /// Returns an order of the fields of the struct `id` that reduces its size, if one is found.
    ///
    /// Bases and the vtable pointer stay first, and a flexible array last. Returns `None` unless C's layout rules
    /// reproduce the current offsets, so that the reported size is the one that a compiler will give.
    pub fn smaller_order(&self, id: LayoutId) -> Option<Reordering> {
        let layout = Some(&self[id]).filter(|layout| !layout.has_hidden_bases)?;
        let LayoutKind::Struct(members) = &layout.kind else { return None };
        let first = members.iter().rposition(|member| member.kind != MemberKind::Field).map_or(0, |last| last + 1);
        let movable = first..members.len().checked_sub(layout.has_flexible_array.into())?;
        let fixed_end = members[..first].iter().filter(|base| self[base.layout].data_end > 0).map(Member::end).max();
        let start = u128::from(fixed_end.unwrap_or(0).min(members.get(first)?.offset)) * 8;
        let advance = |used, member| compute_bit_offset(self, member, used) + width(member);
        let size_of = |order: &[usize]| {
            let used = order[first..].iter().fold(start, |used, &index| advance(used, &members[index]));
            used.div_ceil(8).next_multiple_of(layout.align.into())
        };

        let is_explained = members[first..].iter().try_fold(start, |used, member| {
            (compute_bit_offset(self, member, used) == bit_offset(member)).then(|| advance(used, member))
        });
        if is_explained?.div_ceil(8).next_multiple_of(layout.align.into()) != layout.size.into() {
            return None;
        }

        // Each step takes the most aligned of the fields that leave the least gap.
        let greedy = |bit_field_rank: u64| {
            let mut queues = BTreeMap::<_, VecDeque<_>>::new();
            for index in movable.clone() {
                let rank = if members[index].bits.is_some() { bit_field_rank } else { members[index].align };
                queues.entry(Reverse(rank)).or_default().push_back(index);
            }
            let (mut order, mut used) = (Vec::from_iter(0..first), start);
            while let Some(index) = (queues.values_mut().filter(|queue| !queue.is_empty()))
                .min_by_key(|queue| compute_bit_offset(self, &members[queue[0]], used))
                .and_then(VecDeque::pop_front)
            {
                used = advance(used, &members[index]);
                order.push(index);
            }
            order.extend(movable.end..members.len());
            order
        };
        let order = [0, u64::MAX].map(greedy).into_iter().min_by_key(|order| size_of(order))?;
        let size = u64::try_from(size_of(&order)).ok().filter(|&size| size < layout.size)?;
        Some(Reordering { size, order })
    }
}
