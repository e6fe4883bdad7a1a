//! Debug records, and the `llvm.dbg.*` calls that they replaced in LLVM 19.

use irgraft_ir::{
    AttrList, CallProperties, Callee, CallingConvention, Editor, Flags, Function, Inst, InstDescriptor, InstKind,
    InstProperties, Intrinsic, LlvmVersion, Module, Node, Opcode, Type, Value,
};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::expressions::{add_expression, dereference, find_unsupported_operation, split_fragment};
use crate::convert::report::Findings;
use crate::error::Result;

/// A record, or the call that represents one.
struct Record {
    opcode: Opcode,
    operands: SmallVec<Value, 7>,
}

/// Converts debug records to the form of a module's version.
pub struct DebugRecords {
    /// The intrinsic for each kind of record. Empty if the version has records.
    intrinsics: Vec<(Opcode, Callee)>,
}

impl DebugRecords {
    /// Returns whether LLVM `version` uses `#dbg_assign`. LLVM 16 parses it, but ignores it by default.
    pub fn tracks_assignments(version: LlvmVersion) -> bool {
        version >= 17
    }

    /// Declares the intrinsics that the version of `module` needs.
    pub fn new(module: &mut Module) -> Self {
        let features = module.features();
        let opcodes = Opcode::ALL.iter().filter(|opcode| opcode.is_debug_record() && !features.debug_records);
        let declare = |&opcode: &Opcode| {
            let name = opcode.spelling().replace("#dbg_", "llvm.dbg.");
            let signature = Intrinsic::find(&name, features.version)?.function_type(module, &[])?;
            // The form with an offset, from before LLVM 14, has the same name.
            if let Some(early) =
                module.find_global(&name).filter(|&global| module.global(global).value_type() != signature)
            {
                module.rename_global(early, format!("{name}.offset")).ok()?;
            }
            Some((opcode, module.declare_function(name, signature).ok()?))
        };
        Self { intrinsics: opcodes.filter_map(declare).collect() }
    }

    /// Converts the records among `insts`, which are the instructions and records of the function.
    pub fn convert_function(&self, editor: &mut Editor<'_>, insts: &[Inst], findings: &mut Findings) -> Result<()> {
        let (target, mut linked_ids) = (editor.features().version, None);
        // Each record is classified by its neighbors before any of them has become a call.
        let misplaced = if self.intrinsics.is_empty() {
            FxHashSet::default()
        } else {
            find_misplaced_records(editor.view(), insts)
        };
        for &inst in insts {
            let Some((mut record, mut is_changed)) = read_record(editor.view(), inst) else { continue };
            if misplaced.contains(&inst) {
                findings.weaken("debug record", record.opcode.spelling());
                editor.erase(inst)?;
                continue;
            }
            if record.opcode == Opcode::DbgAssign && !Self::tracks_assignments(target) {
                findings.weaken("debug record", record.opcode.spelling());
                record.lower_assignment(
                    editor.view(),
                    linked_ids.get_or_insert_with(|| collect_assignment_ids(editor.view())),
                );
                is_changed = true;
            } else if record.opcode == Opcode::DbgDeclareValue && !record.opcode.versions().contains(target) {
                findings.weaken("debug record", record.opcode.spelling());
                (record.opcode, is_changed) = (Opcode::DbgValue, true);
            }
            is_changed |= record.remove_unsupported_location(editor.view(), findings);
            if is_changed || editor.opcode(inst).is_debug_record() != self.intrinsics.is_empty() {
                self.write_record(editor, inst, record)?;
            }
        }
        Ok(())
    }

    fn write_record(&self, editor: &mut Editor<'_>, inst: Inst, mut record: Record) -> Result<()> {
        let Some(&(_, callee)) = self.intrinsics.iter().find(|row| row.0 == record.opcode) else {
            let kinds: SmallVec<_, 2> =
                editor.view().attachments(inst).map(|(kind, _)| editor.text(kind).to_string()).collect();
            kinds.iter().try_for_each(|kind| editor.set_attachment(inst, kind, None))?;
            return editor.redefine(inst, InstDescriptor::new(record.opcode, Type::VOID), &record.operands);
        };
        let properties = InstProperties::Call(CallProperties {
            signature: callee.signature,
            attributes: AttrList::EMPTY,
            convention: CallingConvention::C,
            arg_count: record.operands.len() as u32,
            bundles: &[],
        });
        record.operands.push(callee.address);
        editor.redefine(
            inst,
            InstDescriptor::new(Opcode::Call, Type::VOID).with_properties(properties),
            &record.operands,
        )
    }
}

/// Returns `inst` as a record, and whether it is a call to an obsolete intrinsic that has been upgraded.
#[inline]
fn read_record(function: Function<'_>, inst: Inst) -> Option<(Record, bool)> {
    let opcode = function.opcode(inst);
    if opcode.is_debug_record() {
        return Some((Record { opcode, operands: function.operands(inst).collect() }, false));
    }
    let name = function.called_intrinsic(inst)?.strip_prefix(b"dbg.")?;
    let args = function.as_call(inst)?.args;
    if name.starts_with(b"value") && args.len() == 4 {
        let value = if args.at(1) == function.i64(0) { args.at(0) } else { get_unknown_location(function) };
        return Some((Record { opcode: Opcode::DbgValue, operands: [value, args.at(2), args.at(3)].into() }, true));
    }
    let mut record = Record { opcode: function.as_debug_record(inst)?.0, operands: args.collect() };
    if name == b"addr" {
        let expression = record.node(2)?;
        record.operands[2] = dereference(&function, 0, expression, expression).into();
    }
    Some((record, name == b"addr"))
}

fn get_unknown_location(function: Function<'_>) -> Value {
    Value::Const(function.undef(Type::I1)).wrapped()
}

/// Returns the records among `insts` whose position a call cannot take: before a phi or an exception pad, or between
/// a `musttail` call and its `ret`.
fn find_misplaced_records(function: Function<'_>, insts: &[Inst]) -> FxHashSet<Inst> {
    let (mut misplaced, mut run_start, mut follows_tail_call) = (FxHashSet::default(), 0, false);
    for (index, &inst) in insts.iter().enumerate() {
        let opcode = function.opcode(inst);
        if !opcode.is_debug_record() {
            if follows_tail_call || opcode == Opcode::Phi || opcode.is_exception_pad() {
                misplaced.extend(&insts[run_start..index]);
            }
            follows_tail_call =
                function.flags(inst).contains(Flags::MUSTTAIL) || (follows_tail_call && !opcode.is_terminator());
            run_start = index + 1;
        }
    }
    misplaced
}

/// Returns the `DIAssignID`s whose instructions have not been optimized away.
fn collect_assignment_ids(function: Function<'_>) -> FxHashSet<Node> {
    function.all_insts().filter_map(|inst| function.attachment(inst, "DIAssignID")).collect()
}

/// Returns the base and the offset of `address`, if it is a `getelementptr i8` with a small, non-negative index.
fn split_byte_offset(function: Function<'_>, address: Value) -> Option<(Value, u64)> {
    let InstKind::GetElementPtr { source: Type::I8, base, mut indices } = function.kind(address.as_inst()?) else {
        return None;
    };
    let index =
        indices.next()?.as_const().filter(|&index| matches!(function.const_type(index), Type::I32 | Type::I64))?;
    Some((base, function.unsigned_value(index).filter(|&offset| i32::try_from(offset).is_ok())?))
}

impl Record {
    fn node(&self, index: usize) -> Option<Node> {
        self.operands.get(index)?.as_node()
    }

    /// Turns a `#dbg_assign` into a `#dbg_value`. If the store that it describes still exists, the variable is in
    /// memory from there on, where later stores and calls update it. Otherwise it has the assigned value.
    fn lower_assignment(&mut self, function: Function<'_>, linked_ids: &FxHashSet<Node>) {
        if let (Some(expression), Some(id), Some(address_expression)) = (self.node(2), self.node(3), self.node(5))
            && linked_ids.contains(&id)
            && let Value::Inst(_) | Value::Param(_) = self.operands[4].unwrapped()
        {
            // A back end keeps the location of an `alloca`, but not of an address that it folds into the store.
            let address = self.operands[4].unwrapped();
            let (base, offset) = split_byte_offset(function, address).unwrap_or((address, 0));
            self.operands[0] = base.wrapped();
            self.operands[2] = dereference(&function, offset, address_expression, expression).into();
        }
        self.opcode = Opcode::DbgValue;
        self.operands.truncate(3);
    }

    /// Marks the variable as optimized out if the module's version cannot express its location. Returns whether it did.
    #[inline]
    fn remove_unsupported_location(&mut self, function: Function<'_>, findings: &mut Findings) -> bool {
        let Some(expression) = self.node(2).map(|node| function.context().node(node)) else { return false };
        let Some(operation) = find_unsupported_operation(expression, function.features().version) else { return false };
        findings.weaken("variable location with the DWARF operation", operation);
        self.operands[0] = match self.opcode {
            Opcode::DbgDeclare => Value::Const(function.undef(function.byte_pointer())).wrapped(),
            _ => get_unknown_location(function),
        };
        self.operands[2] = add_expression(&function, split_fragment(expression).1).into();
        true
    }
}
