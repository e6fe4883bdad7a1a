//! Attributes and metadata that reference parameters by index.

use smallvec::SmallVec;

use super::{ParamSource, SignatureChange};
use irgraft_ir::{AttrIndex, AttrKind, AttrList, AttrSet, Attribute, Context, Metadata, Node};

pub(super) fn find(context: &Context, set: AttrSet, kind: AttrKind) -> Option<&Attribute> {
    context.attributes(set).iter().find(|attribute| attribute.kind() == Some(kind))
}

/// Returns `list` without the function attributes for which `should_remove` is true.
pub(super) fn without(context: &Context, list: AttrList, should_remove: impl Fn(&Attribute) -> bool) -> AttrList {
    if !context.attributes(context.attrs_at(list, AttrIndex::Function)).iter().any(&should_remove) {
        return list;
    }
    context.edit_attrs(list, AttrIndex::Function, |attributes| attributes.retain(|attribute| !should_remove(attribute)))
}

impl SignatureChange {
    /// Returns the attributes of a function or call after the change. Arguments after the first `count` stay last.
    pub(super) fn moved_attributes(&self, context: &Context, list: AttrList, count: usize) -> AttrList {
        let old = context.attr_sets(list);
        let at = |index: AttrIndex| old.get(index.position()).copied().unwrap_or_default();
        let mut sets = SmallVec::<_, 16>::from([at(AttrIndex::Function), at(AttrIndex::Return)]);
        sets.extend(self.params.iter().map(|source| match *source {
            ParamSource::Old(index) => at(AttrIndex::Param(index)),
            ParamSource::New(param) => param.attributes,
        }));
        sets.extend(old.get(AttrIndex::Param(count).position()..).unwrap_or_default());
        let moved = context.attr_list(&sets);
        match find(context, sets[0], AttrKind::AllocSize) {
            Some(&Attribute::Int(kind, indices)) => match self.moved_alloc_size(indices) {
                Some(indices) => context.with_attr(moved, AttrIndex::Function, Attribute::Int(kind, indices)),
                None => context.without_attrs(moved, AttrIndex::Function, &[kind]),
            },
            _ => moved,
        }
    }

    fn moved_alloc_size(&self, indices: u64) -> Option<u64> {
        let moved = |index: u32| match index {
            u32::MAX => Some(u64::from(index)),
            _ => self.position(index as usize).map(|position| position as u64),
        };
        Some(moved((indices >> 32) as u32)? << 32 | moved(indices as u32)?)
    }

    /// Returns the `!callback` node after the change, or `None` if all its callee parameters are removed.
    ///
    /// Each element lists the callee parameter, the parameters forwarded to it or -1, and a variadic flag.
    pub(super) fn moved_callbacks(&self, context: &Context, callbacks: Node) -> Option<Node> {
        let position = |index: Metadata| self.position(context.signed_value(index.as_const()?)?.try_into().ok()?);
        let moved = |callback: Metadata| {
            let mut indices = context.node(callback.as_node()?).elements();
            let flag = indices.next_back();
            position(indices.clone().next()?)?;
            let indices =
                indices.map(|index| context.i64(position(index).map_or(-1, |position| position as i64)).into());
            Some(context.tuple(indices.chain(flag)))
        };
        let moved: Vec<_> = context.node(callbacks).elements().filter_map(moved).collect();
        (!moved.is_empty()).then(|| context.tuple(moved))
    }
}
