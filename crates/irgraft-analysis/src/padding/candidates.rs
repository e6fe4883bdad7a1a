//! Lists the accesses through tracked pointers, and selects as candidates those that touch only padding.

use irgraft_ir::{AttrKind, Function, Global, Inst, Module, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::PaddingRange;
use super::memory::{AccessKind, Operation, argument_type};
use super::objects::{Object, ObjectNames, Root};
use super::pointers::{Pointer, Pointers, Target};
use crate::layout::{Layouts, StridedRange, fixed_layout};

/// The bytes of one object that an access may touch.
#[derive(Clone, Copy)]
pub(super) struct ObjectAccess {
    pub object: usize,
    /// The bytes that IR semantics allow the access to touch.
    pub range: StridedRange,
    /// The intended bytes, if they are padding. They are fewer than `range` if a subscript could be out of bounds.
    padding: Option<StridedRange>,
}

/// The reads of an access, or its writes.
#[derive(Default)]
pub(super) struct AccessSet {
    pub targets: SmallVec<ObjectAccess, 1>,
    /// Whether it may also touch untracked memory.
    partial: bool,
}

impl AccessSet {
    pub(super) fn is_padding(&self) -> bool {
        !self.partial
            && !self.targets.is_empty()
            && self.targets.iter().all(|target_access| target_access.padding.is_some())
    }
}

pub(super) struct Access {
    pub function: Global,
    pub inst: Inst,
    pub kind: AccessKind,
    pub volatile: bool,
    pub atomic: bool,
    pub read: AccessSet,
    pub write: AccessSet,
}

/// Every access to the objects that have padding.
#[derive(Default)]
pub(super) struct AccessTable<'m> {
    pub objects: Vec<Object<'m>>,
    /// The accesses that read only padding, or write only padding.
    pub candidates: Vec<Access>,
    pub others: Vec<Access>,
}

pub(super) fn collect_accesses(module: &Module) -> AccessTable<'_> {
    let mut layouts = Layouts::for_padding(module);
    let mut objects: Vec<_> =
        module.globals().filter_map(|global| Object::from_global(module, &mut layouts, global)).collect();
    objects.extend(Object::list_locals(module, &mut layouts));
    let (padded, plain): (Vec<_>, _) = objects.into_iter().partition(|object| object.has_padding(&layouts));
    if padded.is_empty() {
        return AccessTable::default();
    }
    let mut pointers = Pointers::new(module, padded);
    let mut accesses = list_accesses(module, &layouts, &pointers);

    // Only a function that reads padding can copy it into a slot.
    let readers: FxHashSet<_> =
        accesses.iter().filter(|access| access.read.is_padding()).map(|access| access.function).collect();
    let may_contain_padding = |object: &Object<'_>| {
        object.variable.is_none()
            && matches!(object.root, Root::Local(function, Value::Inst(_)) if readers.contains(&function))
    };
    let slots: Vec<_> = plain.into_iter().filter(may_contain_padding).collect();
    if !slots.is_empty() {
        let first_slot = pointers.objects.len();
        slots.into_iter().for_each(|slot| pointers.add(slot));
        pointers.solve();
        accesses = list_accesses(module, &layouts, &pointers);
        mark_padding_slots(module, &pointers.objects, first_slot, &mut accesses);
    }
    let (candidates, others) =
        accesses.into_iter().partition(|access| access.read.is_padding() || access.write.is_padding());
    AccessTable { objects: pointers.objects, candidates, others }
}

fn list_accesses(module: &Module, layouts: &Layouts<'_>, pointers: &Pointers<'_>) -> Vec<Access> {
    let side = |pointer: Option<&Pointer>, size| {
        let Some(pointer) = pointer else { return AccessSet::default() };
        let targets = pointer
            .targets
            .iter()
            .map(|target| classify_access(layouts, &pointers.objects[target.object], target, size));
        AccessSet { targets: targets.collect(), partial: pointer.partial }
    };
    let in_function = |function: Function<'_>| {
        let (id, mut accesses) = (function.id(), Vec::new());
        for inst in pointers.functions.contains(&id).then(|| function.all_insts()).into_iter().flatten() {
            let pointer = |operand| pointers.get(id, function.operands(inst).at(operand));
            if let Some(Operation { kind, volatile, atomic, source, target, width }) =
                Operation::from_inst(function, inst)
            {
                let (source, target) = (source.and_then(pointer), target.and_then(pointer));
                if source.or(target).is_some() {
                    let size = width.bytes(module);
                    let (read, write) = (side(source, size), side(target, size));
                    accesses.push(Access { function: id, inst, kind, volatile, atomic, read, write });
                }
            } else if let Some(call) = function.as_call(inst) {
                for index in (0..call.args.len()).filter(|&index| pointer(index).is_some()) {
                    let Some(ty) = argument_type(module, &call, index, AttrKind::ByVal) else { continue };
                    // The call does more than read, so it is never a candidate.
                    let read = AccessSet {
                        partial: true,
                        ..side(pointer(index), fixed_layout(module, ty).map(|own| own.size))
                    };
                    let (kind, write) = (AccessKind::Copy, AccessSet::default());
                    accesses.push(Access { function: id, inst, kind, volatile: false, atomic: false, read, write });
                }
            }
        }
        accesses
    };
    module.map_functions(in_function).into_iter().flatten().collect()
}

fn classify_access(layouts: &Layouts<'_>, object: &Object<'_>, target: &Target, size: Option<u64>) -> ObjectAccess {
    let Some(range) = size.and_then(|size| target.offsets.range(size, object.extent)) else {
        // Its length is unknown, or it reaches past the object.
        let first = target.offsets.range(0, object.extent).filter(|_| size.is_none()).map_or(0, |own| own.first);
        return ObjectAccess { object: target.object, range: StridedRange::exact(first..u64::MAX), padding: None };
    };
    let is_padding = |range: StridedRange| {
        object.views.iter().all(|view| {
            let within = range.translated_to(range.first.saturating_add(view.start));
            range.end() <= view.len && layouts.is_strided_padding(view.layout, within)
        })
    };
    // In `table.items[i]` nothing in IR keeps `i` within `items`, but the source language does.
    let by_subscripts = || {
        let (sizes, first) = (target.subscripts.as_ref()?, target.offsets.anchor()?);
        let selects_element = |&size: &u64| {
            object.views.iter().all(|view| {
                layouts.arrays_at(view.layout, first.saturating_add(view.start)).any(|unit| size.is_multiple_of(unit))
            })
        };
        let intended = StridedRange { size: range.size, ..StridedRange::exact(first..first) };
        (is_padding(intended) && sizes.iter().all(selects_element))
            .then_some(StridedRange { stride: *sizes.last()?, ..intended })
    };
    let padding = if is_padding(range) { Some(range) } else { by_subscripts() };
    ObjectAccess { object: target.object, range, padding }
}

/// Marks as candidates the accesses to slots that contain only padding.
///
/// When the optimizer splits a local struct, its padding may get a separate slot, with a type such as `i16`. Without
/// debug info, such a slot is recognized when padding is copied over all of it, and it is either never read or never
/// written otherwise. The objects from `first_slot` on are the slots to test.
fn mark_padding_slots(module: &Module, objects: &[Object<'_>], first_slot: usize, accesses: &mut [Access]) {
    let (mut reads, mut writes) = (vec![Vec::new(); objects.len()], vec![Vec::new(); objects.len()]);
    let mut stores = FxHashMap::default();
    for (index, access) in accesses.iter().enumerate() {
        access.read.targets.iter().for_each(|target_access| reads[target_access.object].push(index));
        access.write.targets.iter().for_each(|target_access| writes[target_access.object].push(index));
        stores.extend((access.kind == AccessKind::Store).then_some((access.inst, index)));
    }
    let mut other_writes: Vec<_> = writes.iter().map(Vec::len).collect();
    let mut worklist: Vec<_> = (0..accesses.len()).filter(|&index| accesses[index].read.is_padding()).collect();
    while let Some(index) = worklist.pop() {
        let Access { function, inst, kind, .. } = accesses[index];
        let users = module.function(function).into_iter().flat_map(|function| function.uses(inst));
        let copies = users.filter(|used| used.operand == 0).filter_map(|used| stores.get(&used.user).copied());
        for copy in copies.chain((kind == AccessKind::Copy).then_some(index)) {
            let (&[ObjectAccess { object: slot, range, padding: None }], false) =
                (&accesses[copy].write.targets[..], accesses[copy].write.partial)
            else {
                continue;
            };
            if slot < first_slot
                || objects[slot].escape.is_some()
                || range != StridedRange::exact(0..objects[slot].extent)
            {
                continue;
            }
            other_writes[slot] -= 1;
            if other_writes[slot] > 0 && !reads[slot].is_empty() {
                continue;
            }
            let mark = |side: &mut AccessSet| {
                let fits = |target_access: &&mut ObjectAccess| {
                    target_access.object == slot && target_access.range.end() <= objects[slot].extent
                };
                let targets = side.targets.iter_mut().filter(fits).filter(|target_access| target_access.range.size > 0);
                targets.for_each(|target_access| target_access.padding = Some(target_access.range));
                side.is_padding()
            };
            writes[slot].iter().for_each(|&write| _ = mark(&mut accesses[write].write));
            worklist.extend(reads[slot].iter().filter(|&&read| mark(&mut accesses[read].read)));
        }
    }
}

impl AccessTable<'_> {
    pub(super) fn list_ranges(&self, module: &Module, access: &Access, names: &mut ObjectNames) -> Vec<PaddingRange> {
        let read = (access.kind != AccessKind::Update).then_some((&access.read, false));
        let sides = read.into_iter().chain([(&access.write, true)]).filter(|(side, _)| side.is_padding());
        let targets =
            sides.flat_map(|(side, written)| side.targets.iter().map(move |target_access| (target_access, written)));
        let ranges = targets.filter_map(|(target_access, written)| {
            let (object, padding) = (&self.objects[target_access.object], target_access.padding?);
            let start = object.views[0].start + padding.first;
            let object = names.get(module, object);
            Some(PaddingRange { object, bytes: start..start + padding.size, stride: padding.stride, written })
        });
        ranges.collect()
    }
}
