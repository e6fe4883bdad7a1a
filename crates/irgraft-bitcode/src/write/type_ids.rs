//! Assigns type ids.

use std::collections::VecDeque;

use irgraft_ir::{Context, Type};

const UNSEEN: u32 = u32::MAX;
const IN_PROGRESS: u32 = UNSEEN - 1;

pub(super) struct TypeIds {
    pub order: Vec<Type>,
    ids: Vec<u32>,
}

impl TypeIds {
    /// Numbers the `used` types and their subtypes in post-order.
    ///
    /// Only a named struct can be forward referenced, and LLVM treats it as opaque until its record. So a struct is
    /// deferred only behind a pointer, or where it would otherwise have to precede itself.
    pub fn new(context: &Context, used: &[Type]) -> Self {
        let (mut order, mut ids) = (Vec::new(), vec![UNSEEN; context.type_count()]);
        // The flag says whether the subtypes have been visited.
        let mut work: VecDeque<_> = used.iter().map(|&ty| (ty, false)).collect();
        while let Some((ty, is_ready)) = work.pop_front() {
            let id = &mut ids[ty.index()];
            if is_ready && *id >= IN_PROGRESS {
                *id = order.len() as u32;
                order.push(ty);
            } else if *id == UNSEEN {
                *id = context.struct_name(ty).map_or(UNSEEN, |_| IN_PROGRESS);
                work.push_front((ty, true));
                match context.pointee(ty).filter(|&pointee| context.struct_name(pointee).is_some()) {
                    Some(pointee) => work.push_back((pointee, false)),
                    None => context.subtypes(ty).for_each(|part| work.push_front((part, false))),
                }
            }
        }
        Self { order, ids }
    }

    #[inline]
    pub fn id(&self, ty: Type) -> u64 {
        self.ids[ty.index()].into()
    }
}
