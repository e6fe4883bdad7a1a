//! Use lists. A use is one operand slot, linked by index into a list of its value.
//!
//! Each value has two lists. The second contains its weak uses, which follow a replacement but do not prevent erasure:
//! operands wrapped in metadata, and the incoming blocks of phis.

use rustc_hash::FxHashMap;

use super::Body;
use crate::ids::ModuleId;
use crate::list::NONE;
use crate::value::Packed;
use crate::{Const, Inst, Opcode, Value};

/// One operand of one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    /// The instruction that has the operand.
    pub user: Inst,
    /// The operand's number, counted from 0 in the order that [`InstDescriptor`](crate::InstDescriptor) gives.
    pub operand: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strength {
    Use,
    WeakUse,
}

/// The first slot of each list, by [`Strength`].
type Heads = [u32; 2];

#[derive(Clone, Copy)]
struct Slot {
    previous: u32,
    next: u32,
    user: u32,
    operand: u32,
}

const UNLINKED: Slot = Slot { previous: NONE, next: NONE, user: NONE, operand: 0 };

#[derive(Clone)]
pub(crate) struct UseLists {
    slots: Vec<Slot>,
    insts: Vec<Heads>,
    params: Vec<Heads>,
    blocks: Vec<Heads>,
    /// The lists of all constants by index, except small integers.
    constants: FxHashMap<u32, Heads>,
}

/// Returns a vector of `initial` with the length and capacity of `items`.
fn filled_like<T, B: Clone>(items: &Vec<T>, initial: B) -> Vec<B> {
    let mut filled = Vec::with_capacity(items.capacity());
    filled.resize(items.len(), initial);
    filled
}

impl UseLists {
    fn build(body: &Body) -> Self {
        let mut lists = Self {
            slots: filled_like(&body.operands, UNLINKED),
            insts: filled_like(&body.insts, [NONE; 2]),
            params: vec![[NONE; 2]; body.params.len()],
            blocks: vec![[NONE; 2]; body.blocks.len()],
            constants: FxHashMap::default(),
        };
        // Iterate backwards, since each use is prepended.
        for (user, data) in body.insts.iter().enumerate().rev() {
            for (operand, slot) in data.slots().enumerate().rev() {
                lists.link(body.operands[slot], data.opcode, slot, user as u32, operand as u32);
            }
        }
        lists
    }

    pub fn add_inst(&mut self) {
        self.insts.push([NONE; 2]);
    }

    pub fn add_block(&mut self) {
        self.blocks.push([NONE; 2]);
    }

    /// Returns the head of the list that contains `operand` of an instruction with `opcode`.
    #[inline(always)]
    fn head_mut(&mut self, operand: Packed, opcode: Opcode) -> Option<&mut u32> {
        match operand.index_if(Packed::INST) {
            Some(index) => Some(&mut self.insts[index as usize][Strength::Use as usize]),
            None => self.other_head_mut(operand, opcode),
        }
    }

    fn other_head_mut(&mut self, operand: Packed, opcode: Opcode) -> Option<&mut u32> {
        let value = operand.value(0, ModuleId::ANY);
        let strength = usize::from(matches!(value, Value::Metadata(_)));
        Some(match value.unwrapped() {
            Value::Inst(inst) => &mut self.insts[inst.index()][strength],
            Value::Param(param) => &mut self.params[param.index()][strength],
            Value::Block(block) => &mut self.blocks[block.index()][usize::from(opcode == Opcode::Phi)],
            Value::Const(constant) if constant.small_int().is_none() => {
                &mut self.constants.entry(constant.index).or_insert([NONE; 2])[strength]
            }
            Value::Const(_) | Value::Metadata(_) => return None,
        })
    }

    #[inline(always)]
    fn head(&self, value: Value, strength: Strength) -> u32 {
        let heads = match value {
            Value::Inst(inst) => self.insts.get(inst.index()),
            Value::Param(param) => self.params.get(param.index()),
            Value::Block(block) => self.blocks.get(block.index()),
            Value::Const(constant) => self.constants.get(&constant.index),
            Value::Metadata(_) => None,
        };
        heads.map_or(NONE, |heads| heads[strength as usize])
    }

    #[inline(always)]
    fn link(&mut self, value: Packed, opcode: Opcode, slot: usize, user: u32, operand: u32) {
        let Some(head) = self.head_mut(value, opcode) else { return };
        let next = std::mem::replace(head, slot as u32);
        if let Some(next) = self.slots.get_mut(next as usize) {
            next.previous = slot as u32;
        }
        self.slots[slot] = Slot { previous: NONE, next, user, operand };
    }

    #[inline]
    fn unlink(&mut self, value: Packed, opcode: Opcode, slot: usize) {
        let Slot { previous, next, user, .. } = std::mem::replace(&mut self.slots[slot], UNLINKED);
        if let Some(next) = self.slots.get_mut(next as usize) {
            next.previous = previous;
        }
        if let Some(previous) = self.slots.get_mut(previous as usize) {
            previous.next = next;
        } else if user != NONE
            && let Some(head) = self.head_mut(value, opcode)
        {
            *head = next;
        }
    }
}

impl Body {
    #[inline]
    fn use_lists(&self) -> &UseLists {
        self.uses.get_or_init(|| Box::new(UseLists::build(self)))
    }

    /// Iterates over the uses of `value` of the given `strength`. The user of a weak use may be an argument list.
    #[inline]
    pub fn uses_of(&self, value: Value, strength: Strength) -> impl Iterator<Item = Use> + Clone + use<'_> {
        let lists = self.use_lists();
        let is_foreign = value.as_const().is_some_and(|constant| constant.module != self.module);
        let mut at = if is_foreign { NONE } else { lists.head(value, strength) };
        std::iter::from_fn(move || {
            let slot = lists.slots.get(at as usize)?;
            at = slot.next;
            Some(Use { user: self.inst(slot.user), operand: slot.operand as usize })
        })
    }

    /// Links all operands of `inst`, which must be unlinked, into their use lists.
    pub fn link_operands(&mut self, inst: u32) {
        let (Some(lists), data) = (self.uses.get_mut(), &self.insts[inst as usize]) else { return };
        lists.slots.resize(self.operands.len(), UNLINKED);
        for (operand, slot) in data.slots().enumerate() {
            lists.link(self.operands[slot], data.opcode, slot, inst, operand as u32);
        }
    }

    /// Removes all operands of `inst` after the first `count`.
    #[inline]
    pub fn truncate_operands(&mut self, inst: u32, count: u32) {
        let data = &mut self.insts[inst as usize];
        if let Some(lists) = self.uses.get_mut() {
            for slot in data.slots().skip(count as usize) {
                lists.unlink(self.operands[slot], data.opcode, slot);
            }
        }
        data.operand_count = count;
    }

    #[inline]
    pub fn set_operand(&mut self, inst: u32, operand: usize, value: Value) {
        let data = &self.insts[inst as usize];
        let (slot, new) = (data.first_operand as usize + operand, Packed::new(value));
        let old = std::mem::replace(&mut self.operands[slot], new);
        if let Some(lists) = self.uses.get_mut() {
            lists.unlink(old, data.opcode, slot);
            lists.link(new, data.opcode, slot, inst, operand as u32);
        }
    }

    /// Appends an operand, in amortized constant time.
    pub fn push_operand(&mut self, inst: u32, value: Value) {
        let data = self.insts[inst as usize];
        let count = data.operand_count;
        if !data.has_spare_capacity || count == 0 || count.is_power_of_two() {
            self.truncate_operands(inst, 0);
            let first = self.operands.len();
            self.operands.extend_from_within(data.slots());
            self.operands.resize(first + (count as usize + 1).next_power_of_two(), Packed::new(Const::FALSE.into()));
            self.insts[inst as usize] =
                super::InstData { first_operand: first as u32, has_spare_capacity: true, ..data };
            self.link_operands(inst);
        }
        self.insts[inst as usize].operand_count += 1;
        self.set_operand(inst, count as usize, value);
    }

    /// Replaces each use of `old` of the given `strength` by `new`, in time linear in the number of uses.
    #[inline(always)]
    pub fn replace_uses(&mut self, old: Value, new: Value, strength: Strength) {
        let first = self.use_lists().head(old, strength);
        if first != NONE {
            self.move_use_list(first, old, if strength == Strength::WeakUse { new.wrapped() } else { new });
        }
    }

    /// Sets each slot of the list of `old` that starts `at` a slot to `new`.
    fn move_use_list(&mut self, mut at: u32, old: Value, new: Value) {
        let (Some(lists), new) = (self.uses.get_mut(), Packed::new(new)) else { return };
        // The whole list moves, so its slots need not be unlinked one by one.
        if let Some(first) = lists.slots.get(at as usize) {
            let opcode = self.insts[first.user as usize].opcode;
            lists.head_mut(self.operands[at as usize], opcode).into_iter().for_each(|head| *head = NONE);
        }
        while let Some(slot) = lists.slots.get_mut(at as usize) {
            let Slot { next, user, operand, .. } = std::mem::replace(slot, UNLINKED);
            self.operands[at as usize] = new;
            // The opcode matters only for a block, and reading it would be a cache miss.
            let opcode = if old.as_block().is_some() { self.insts[user as usize].opcode } else { Opcode::Br };
            lists.link(new, opcode, at as usize, user, operand);
            at = next;
        }
    }
}
