//! Writes calls as slices in Perfetto's protobuf trace format.

use std::io::{self, Write};

use anyhow::{Context, Result};
use irgraft_profile::{Function, Process, Visitor};
use prost::encoding::{WireType, encode_key, encode_varint};

use super::demangle_to_string;

/// Field numbers and enum values, by message.
mod schema {
    pub const TRACE_PACKET: u32 = 1;

    pub const PACKET_TIMESTAMP: u32 = 8;
    pub const PACKET_SEQUENCE_ID: u32 = 10;
    pub const PACKET_TRACK_EVENT: u32 = 11;
    pub const PACKET_INTERNED_DATA: u32 = 12;
    pub const PACKET_SEQUENCE_FLAGS: u32 = 13;
    pub const PACKET_TRACK_DESCRIPTOR: u32 = 60;
    pub const INCREMENTAL_STATE_CLEARED: u64 = 1;
    pub const NEEDS_INCREMENTAL_STATE: u64 = 2;

    pub const TRACK_UUID: u32 = 1;
    pub const TRACK_PROCESS: u32 = 3;
    pub const TRACK_THREAD: u32 = 4;
    pub const PROCESS_PID: u32 = 1;
    pub const PROCESS_NAME: u32 = 6;
    pub const THREAD_PID: u32 = 1;
    pub const THREAD_TID: u32 = 2;

    pub const EVENT_TYPE: u32 = 9;
    pub const EVENT_NAME_IID: u32 = 10;
    pub const EVENT_TRACK_UUID: u32 = 11;
    pub const SLICE_BEGIN: u64 = 1;
    pub const SLICE_END: u64 = 2;

    pub const INTERNED_EVENT_NAMES: u32 = 2;
    pub const NAME_IID: u32 = 1;
    pub const NAME_TEXT: u32 = 2;
}
use schema::*;

const FLUSH_THRESHOLD: usize = 64 << 10;

/// An encoded protobuf message.
#[derive(Default)]
struct Message(Vec<u8>);

impl Message {
    fn add_integer(&mut self, field: u32, value: impl Into<u64>) -> &mut Self {
        encode_key(field, WireType::Varint, &mut self.0);
        encode_varint(value.into(), &mut self.0);
        self
    }

    fn add_bytes(&mut self, field: u32, bytes: &[u8]) -> &mut Self {
        encode_key(field, WireType::LengthDelimited, &mut self.0);
        encode_varint(bytes.len() as u64, &mut self.0);
        self.0.extend_from_slice(bytes);
        self
    }

    fn add_message(&mut self, field: u32, message: &Self) -> &mut Self {
        self.add_bytes(field, &message.0)
    }

    fn clear(&mut self) -> &mut Self {
        self.0.clear();
        self
    }
}

/// A Perfetto trace that is being written. Each process is one packet sequence, and each thread one track.
pub struct Timeline<W> {
    output: W,
    /// The first error of `output`. A visitor cannot return it.
    result: io::Result<()>,
    pending: Message,
    /// Buffers that are reused for each event.
    packet: Message,
    event: Message,
    has_events: bool,
    sequence_id: u32,
    process_id: u32,
    track_uuid: u64,
    /// The symbol of each function of the current process, until its name has been written.
    unwritten_symbols: Vec<Option<Vec<u8>>>,
}

impl<W: Write> Timeline<W> {
    pub fn new(output: W) -> Self {
        let [pending, packet, event] = Default::default();
        let (result, unwritten_symbols) = (Ok(()), Vec::new());
        Self {
            output,
            result,
            pending,
            packet,
            event,
            has_events: false,
            sequence_id: 0,
            process_id: 0,
            track_uuid: 0,
            unwritten_symbols,
        }
    }

    /// Starts the events of `process`, which refer to `functions`.
    pub fn start_process(&mut self, process: &Process, functions: &[Function]) {
        self.sequence_id += 1;
        self.process_id = process.id;
        self.unwritten_symbols = functions.iter().map(|function| Some(function.symbol.to_vec())).collect();
        let mut descriptor = Message::default();
        descriptor.add_integer(PROCESS_PID, process.id).add_bytes(PROCESS_NAME, process.name.to_string().as_bytes());
        self.start_track(TRACK_PROCESS, &descriptor, INCREMENTAL_STATE_CLEARED);
    }

    /// Returns whether any call has been written.
    pub fn has_events(&self) -> bool {
        self.has_events
    }

    /// Writes a new track, whose `field` is `descriptor`.
    fn start_track(&mut self, field: u32, descriptor: &Message, sequence_flags: u64) {
        self.track_uuid += 1;
        self.event.clear().add_integer(TRACK_UUID, self.track_uuid).add_message(field, descriptor);
        self.packet.add_message(PACKET_TRACK_DESCRIPTOR, &self.event);
        self.write_packet(sequence_flags);
    }

    fn write_event(&mut self, event_type: u64, time: u64) {
        self.event.add_integer(EVENT_TYPE, event_type).add_integer(EVENT_TRACK_UUID, self.track_uuid);
        self.packet.add_integer(PACKET_TIMESTAMP, time).add_message(PACKET_TRACK_EVENT, &self.event);
        self.write_packet(NEEDS_INCREMENTAL_STATE);
    }

    fn write_packet(&mut self, sequence_flags: u64) {
        self.packet
            .add_integer(PACKET_SEQUENCE_ID, self.sequence_id)
            .add_integer(PACKET_SEQUENCE_FLAGS, sequence_flags);
        self.pending.add_message(TRACE_PACKET, &self.packet);
        self.packet.clear();
        if self.pending.0.len() >= FLUSH_THRESHOLD {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if self.result.is_ok() {
            self.result = self.output.write_all(&self.pending.0);
        }
        self.pending.clear();
    }

    /// Writes the remaining packets, and returns the first error of any write.
    pub fn finish(mut self) -> Result<()> {
        self.flush();
        self.result.context("cannot write the timeline")
    }
}

impl<W: Write> Visitor for Timeline<W> {
    fn start_thread(&mut self, thread_id: u32) {
        let mut descriptor = Message::default();
        descriptor.add_integer(THREAD_PID, self.process_id).add_integer(THREAD_TID, thread_id);
        self.start_track(TRACK_THREAD, &descriptor, NEEDS_INCREMENTAL_STATE);
    }

    fn enter(&mut self, function: usize, time: u64) {
        // An interning id of 0 is invalid.
        let name_id = function as u64 + 1;
        if let Some(symbol) = self.unwritten_symbols[function].take() {
            self.has_events = true;
            let mut name = Message::default();
            name.add_integer(NAME_IID, name_id).add_bytes(NAME_TEXT, demangle_to_string(&symbol).as_bytes());
            self.packet.add_message(PACKET_INTERNED_DATA, Message::default().add_message(INTERNED_EVENT_NAMES, &name));
        }
        self.event.clear().add_integer(EVENT_NAME_IID, name_id);
        self.write_event(SLICE_BEGIN, time);
    }

    fn exit(&mut self, time: u64) {
        self.event.clear();
        self.write_event(SLICE_END, time);
    }
}
