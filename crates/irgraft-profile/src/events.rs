//! Decodes the words of an event stream. `runtime/src/trace.c` in irgraft-passes encodes them.

/// Receives the calls of a trace. Times are in nanoseconds of `CLOCK_MONOTONIC`, and never decrease within a thread.
///
/// Each entry has a matching exit before the next thread starts.
pub trait Visitor {
    /// Starts the events of the thread with `thread_id`.
    fn start_thread(&mut self, thread_id: u32);

    /// Enters the function at index `function` of [`Trace::functions`](crate::Trace::functions).
    fn enter(&mut self, function: usize, time: u64);

    /// Exits the innermost function.
    fn exit(&mut self, time: u64);
}

/// A [`Visitor`] that passes on only the calls of selected functions, and the calls that they make.
pub struct Subtrees<'a, V> {
    visitor: &'a mut V,
    is_selected: &'a [bool],
    depth: usize,
}

impl<'a, V> Subtrees<'a, V> {
    /// Wraps `visitor`. `is_selected` has an element for each function of the trace.
    pub fn new(visitor: &'a mut V, is_selected: &'a [bool]) -> Self {
        Self { visitor, is_selected, depth: 0 }
    }
}

impl<V: Visitor> Visitor for Subtrees<'_, V> {
    fn start_thread(&mut self, thread_id: u32) {
        self.visitor.start_thread(thread_id);
    }

    #[inline]
    fn enter(&mut self, function: usize, time: u64) {
        if self.depth > 0 || self.is_selected[function] {
            self.depth += 1;
            self.visitor.enter(function, time);
        }
    }

    #[inline]
    fn exit(&mut self, time: u64) {
        if self.depth > 0 {
            self.depth -= 1;
            self.visitor.exit(time);
        }
    }
}

const CODE_EXIT: u32 = 1;
const CODE_UNWIND: u32 = 2;
const CODE_OPERAND: u32 = 3;
const CODE_CLOCK: u32 = 4;
const FUNCTION_ID_BITS: u32 = 15;
const CODE_ENTER: u32 = 1 << FUNCTION_ID_BITS;

/// The meaning of one word.
pub(crate) enum Word {
    Enter {
        function_id: u64,
    },
    Exit,
    /// Exits functions until `depth` remain.
    Unwind {
        depth: u64,
    },
    /// Padding, or a prefix of the next event.
    NoEvent,
    Invalid,
}

/// The state that the words of one stream accumulate.
#[derive(Default)]
pub(crate) struct Decoder {
    /// The time of the last event.
    pub ticks: u64,
    operand: u64,
}

impl Decoder {
    #[inline]
    pub fn decode(&mut self, word: u32) -> Word {
        let (code, payload) = (word >> 16, word as u16);
        let operand = std::mem::take(&mut self.operand);
        let event = match code {
            CODE_ENTER.. => Word::Enter { function_id: operand << FUNCTION_ID_BITS | u64::from(code - CODE_ENTER) },
            CODE_EXIT => Word::Exit,
            CODE_UNWIND => Word::Unwind { depth: operand },
            CODE_OPERAND => {
                self.operand = operand << 16 | u64::from(payload);
                return Word::NoEvent;
            }
            CODE_CLOCK => {
                self.ticks = operand << 32 | u64::from(payload) << 16;
                return Word::NoEvent;
            }
            _ if word == 0 => return Word::NoEvent,
            _ => return Word::Invalid,
        };
        self.ticks = self.ticks.wrapping_add(payload.wrapping_sub(self.ticks as u16).into());
        event
    }
}
