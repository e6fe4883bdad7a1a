//! Infers the alignment of a debug-info record, since debug info does not say that a type or a member is packed.

use super::Member;

/// Returns the greatest alignment up to `limit` that `offset` has.
pub(super) fn alignment_at(offset: u64, limit: u64) -> u64 {
    1 << (offset | limit.max(1)).trailing_zeros()
}

/// Returns the alignment of a record of `size` bytes, and lowers that of each of its `members` to fit.
///
/// `variable_alignment` is the least alignment of a variable of this type, which is an upper bound. A misaligned member
/// means that either the record or the member is packed. It is the record, unless a gap or a variable shows that the
/// record has the alignment of its other members.
pub(super) fn infer_alignment(members: &mut [Member<'_>], size: u64, variable_alignment: Option<u64>) -> u64 {
    let is_misaligned = |member: &Member<'_>| member.bits.is_none() && !member.offset.is_multiple_of(member.align);
    let widest = members.iter().map(|member| member.align).max().unwrap_or(1);
    let upper_bound = alignment_at(size, widest).min(variable_alignment.unwrap_or(widest));
    let misaligned = members.iter().filter(|member| is_misaligned(member));
    let if_record_is_packed = misaligned.fold(upper_bound, |limit, member| alignment_at(member.offset, limit));

    let lower_bound = find_gap_alignment(members, size);
    let aligned = members.iter().filter(|member| !is_misaligned(member));
    let if_member_is_packed = aligned.map(|member| member.align).fold(lower_bound, u64::max).min(upper_bound);

    let is_member_packed = lower_bound > if_record_is_packed || variable_alignment == Some(if_member_is_packed);
    let alignment = if is_member_packed { if_member_is_packed } else { if_record_is_packed };
    for member in members {
        let own_limit = if member.bits.is_some() { member.align } else { alignment_at(member.offset, member.align) };
        member.align = own_limit.min(alignment);
    }
    alignment
}

/// Returns the least alignment that explains the gaps between `members`, and after the last up to `size`.
fn find_gap_alignment(members: &[Member<'_>], size: u64) -> u64 {
    // A gap that no alignment explains comes from an unnamed bit-field or a virtual base.
    let explain_gap = |start: u64, end: u64, limit: u64| {
        let alignment = end.saturating_sub(start).checked_add(1).and_then(u64::checked_next_power_of_two);
        alignment.filter(|&alignment| alignment <= alignment_at(end, limit)).unwrap_or(1)
    };
    let (mut lower_bound, mut widest, mut data_end) = (1, 1, 0);
    for member in members {
        lower_bound = lower_bound.max(explain_gap(data_end, member.offset, member.align));
        (widest, data_end) = (widest.max(member.align), data_end.max(member.end()));
    }
    lower_bound.max(explain_gap(data_end, size, widest))
}
