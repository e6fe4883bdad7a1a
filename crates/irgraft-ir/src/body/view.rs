//! Instructions as an enum with named operands, for pattern matching.

use std::marker::PhantomData;

use crate::{
    Access, Align, AttrIndex, AttrKind, AttrList, Block, Bundle, CallingConvention, Const, Function, Global, Inst,
    InstProperties, Opcode, Operands, Ordering, Predicate, RmwOp, StringId, Type, Value,
};

/// The kind of an instruction, with its operands by name. [`Function`] provides its flags and result type.
///
/// ```
/// # use irgraft::prelude::*;
/// let module = irgraft::parse("declare void @exit(i32)  define void @f() { call void @exit(i32 3)  unreachable }")?;
/// let function = module.functions().next().unwrap();
/// for inst in function.all_insts() {
///     match function.kind(inst) {
///         InstKind::Call(call) => {
///             assert_eq!(call.target, module.find_global("exit"));
///             assert_eq!(call.args.at(0), module.i32(3));
///         }
///         other => assert!(matches!(other, InstKind::Unreachable)),
///     }
/// }
/// # Ok::<(), PassError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants and fields are named as in LLVM's language reference")]
pub enum InstKind<'m> {
    Ret {
        value: Option<Value>,
    },
    Br {
        target: Block,
    },
    CondBr {
        condition: Value,
        if_true: Block,
        if_false: Block,
    },
    Switch {
        condition: Value,
        default: Block,
        cases: Pairs<'m, Const>,
    },
    IndirectBr {
        address: Value,
        targets: Operands<'m>,
    },
    Resume {
        exception: Value,
    },
    Unreachable,
    CleanupRet {
        pad: Value,
        unwind: Option<Block>,
    },
    CatchRet {
        pad: Value,
        target: Block,
    },
    CatchSwitch {
        parent: Value,
        unwind: Option<Block>,
        handlers: Operands<'m>,
    },
    /// `call`, `invoke` or `callbr`.
    Call(Call<'m>),
    /// `fneg` or `freeze`.
    Unary {
        opcode: Opcode,
        value: Value,
    },
    Binary {
        opcode: Opcode,
        left: Value,
        right: Value,
    },
    Cast {
        opcode: Opcode,
        value: Value,
        to: Type,
    },
    Compare {
        predicate: Predicate,
        left: Value,
        right: Value,
    },
    Alloca {
        allocated: Type,
        count: Value,
        align: Option<Align>,
    },
    Load {
        address: Value,
        access: Access,
    },
    Store {
        value: Value,
        address: Value,
        access: Access,
    },
    GetElementPtr {
        source: Type,
        base: Value,
        indices: Operands<'m>,
    },
    Fence {
        access: Access,
    },
    CmpXchg {
        address: Value,
        expected: Value,
        new: Value,
        access: Access,
        failure: Ordering,
    },
    AtomicRmw {
        operation: RmwOp,
        address: Value,
        value: Value,
        access: Access,
    },
    Phi {
        incoming: Pairs<'m, Value>,
    },
    Select {
        condition: Value,
        if_true: Value,
        if_false: Value,
    },
    VaArg {
        list: Value,
    },
    ExtractElement {
        vector: Value,
        index: Value,
    },
    InsertElement {
        vector: Value,
        element: Value,
        index: Value,
    },
    ShuffleVector {
        left: Value,
        right: Value,
        mask: Value,
    },
    ExtractValue {
        aggregate: Value,
        indices: &'m [u32],
    },
    InsertValue {
        aggregate: Value,
        member: Value,
        indices: &'m [u32],
    },
    LandingPad {
        clauses: Operands<'m>,
    },
    /// `catchpad` or `cleanuppad`.
    FuncletPad {
        opcode: Opcode,
        parent: Value,
        args: Operands<'m>,
    },
    DebugRecord {
        opcode: Opcode,
        operands: Operands<'m>,
    },
    /// An opcode that has no variant of its own.
    Other {
        opcode: Opcode,
        operands: Operands<'m>,
    },
    /// An instruction that has been erased, for example after a snapshot listed it.
    Erased,
}

/// The incoming values of a phi or the cases of a switch, each with its block.
#[derive(Clone, Copy, Debug)]
pub struct Pairs<'m, T>(Operands<'m>, PhantomData<T>);

fn block(value: Value) -> Block {
    value.as_block().expect("a successor operand is a block")
}

impl Iterator for Pairs<'_, Value> {
    type Item = (Value, Block);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.next()?, block(self.0.next()?)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len() / 2, Some(self.0.len() / 2))
    }
}

impl ExactSizeIterator for Pairs<'_, Value> {}

impl Iterator for Pairs<'_, Const> {
    type Item = (Const, Block);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        Some((self.0.next()?.as_const()?, block(self.0.next()?)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len() / 2, Some(self.0.len() / 2))
    }
}

impl ExactSizeIterator for Pairs<'_, Const> {}

/// A `call`, `invoke` or `callbr`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Call<'m> {
    /// The called operand.
    pub callee: Value,
    /// The called global, looking through constant casts. Its type may differ from `signature`.
    pub target: Option<Global>,
    /// The arguments.
    pub args: Operands<'m>,
    /// The function type at the call site.
    pub signature: Type,
    /// The attributes at the call site.
    pub attributes: AttrList,
    /// The calling convention at the call site.
    pub convention: CallingConvention,
    /// The normal and unwind targets of an `invoke`, or the fall-through and other targets of a `callbr`.
    pub successors: Operands<'m>,
    bundles: &'m [Bundle],
    bundle_inputs: Operands<'m>,
}

impl<'m> Call<'m> {
    /// Returns the operand bundles, each with its tag and inputs.
    pub fn bundles(&self) -> impl ExactSizeIterator<Item = (StringId, Operands<'m>)> + use<'m> {
        let mut rest = self.bundle_inputs;
        self.bundles.iter().map(move |bundle| {
            let inputs = rest.slice(..bundle.len as usize);
            rest = rest.slice(bundle.len as usize..);
            (bundle.tag, inputs)
        })
    }
}
impl crate::Context {
    /// Returns whether the module may contain inline assembly. If not, no body needs to be searched for it.
    pub fn may_have_inline_assembly(&self) -> bool {
        self.has_inline_assembly.load(std::sync::atomic::Ordering::Relaxed)
    }

    /// Returns the callee of `call`, if it is inline assembly.
    #[inline]
    pub fn called_assembly(&self, call: &Call<'_>) -> Option<crate::InlineAsm> {
        let callee = call.callee.as_const().filter(|_| call.target.is_none())?;
        if let crate::ConstKind::InlineAsm(assembly) = self.const_kind(callee) { Some(assembly) } else { None }
    }
}

impl<'m> Function<'m> {
    /// Returns the parts of `inst`, if it is a `call`, `invoke` or `callbr`.
    #[inline(always)]
    #[track_caller]
    pub fn as_call(self, inst: Inst) -> Option<Call<'m>> {
        let data = Some(self.inst_data(inst)).filter(|data| data.opcode.is_call() && data.operand_count != 0)?;
        let (properties, operands) = (self.body.call_properties(data), self.body.operands_of(data));
        let (args_end, last) = (properties.arg_count as usize, operands.len() - 1);
        let bundles_end = args_end + properties.bundles.iter().map(|bundle| bundle.len as usize).sum::<usize>();
        let callee = operands.at(last);
        Some(Call {
            callee,
            target: callee.as_global().or_else(|| self.strip_const_casts(callee.as_const()?).as_global()),
            args: operands.slice(..args_end),
            signature: properties.signature,
            attributes: properties.attributes,
            convention: properties.convention,
            successors: operands.slice(bundles_end..last),
            bundles: properties.bundles,
            bundle_inputs: operands.slice(args_end..bundles_end),
        })
    }

    /// Returns the name of the intrinsic that `inst` calls without the `llvm.` prefix, such as `memcpy.p0.p0.i64`.
    pub fn called_intrinsic(self, inst: Inst) -> Option<&'m bstr::BStr> {
        self.context.intrinsic_name(self.as_call(inst)?.target?)
    }

    /// Returns the opcode and operands of `inst`, if it is a debug record or a call to the equivalent intrinsic.
    pub fn as_debug_record(self, inst: Inst) -> Option<(Opcode, Operands<'m>)> {
        let Some(call) = self.as_call(inst) else {
            return Some((self.opcode(inst), self.operands(inst))).filter(|record| record.0.is_debug_record());
        };
        let opcode = match self.intrinsic_name(call.target?)?.strip_prefix(b"dbg.")? {
            b"value" | b"addr" => Opcode::DbgValue,
            b"declare" => Opcode::DbgDeclare,
            b"assign" => Opcode::DbgAssign,
            b"label" => Opcode::DbgLabel,
            _ => return None,
        };
        Some((opcode, call.args))
    }

    /// Returns the incoming value of `phi` for `block`, or `None` if `phi` is not a phi or has no such edge.
    pub fn incoming_value(self, phi: Inst, block: Block) -> Option<Value> {
        let InstKind::Phi { mut incoming } = self.kind(phi) else { return None };
        incoming.find(|edge| edge.1 == block).map(|edge| edge.0)
    }

    /// Returns whether `call` or its callee has the attribute `kind` at `index`.
    pub fn call_has_attr(self, call: &Call<'_>, index: AttrIndex, kind: AttrKind) -> bool {
        let callee = call.target.and_then(|target| self.global(target).as_function());
        self.has_attr(call.attributes, index, kind) || callee.is_some_and(|f| self.has_attr(f.attributes, index, kind))
    }

    /// Returns whether `inst` is a call with the function attribute `kind`, on the call site or on its callee.
    pub fn is_call_with(self, inst: Inst, kind: AttrKind) -> bool {
        self.as_call(inst).is_some_and(|call| self.call_has_attr(&call, AttrIndex::Function, kind))
    }

    /// Returns the kind of `inst` with its named operands, for pattern matching.
    #[inline]
    #[track_caller]
    pub fn kind(self, inst: Inst) -> InstKind<'m> {
        use InstKind::*;
        if self.block_of(inst).is_none() {
            return Erased;
        }
        let (descriptor, operands) = (self.descriptor(inst), self.operands(inst));
        let (opcode, at) = (descriptor.opcode, |index| operands.at(index));
        match descriptor.properties {
            InstProperties::Compare(predicate) => Compare { predicate, left: at(0), right: at(1) },
            InstProperties::Alloca { allocated, align } => Alloca { allocated, count: at(0), align },
            InstProperties::Gep(source) => GetElementPtr { source, base: at(0), indices: operands.slice(1..) },
            InstProperties::Access(access) => match opcode {
                Opcode::Load => Load { address: at(0), access },
                Opcode::Store => Store { value: at(0), address: at(1), access },
                _ => Fence { access },
            },
            InstProperties::CmpXchg(access, failure) => {
                CmpXchg { address: at(0), expected: at(1), new: at(2), access, failure }
            }
            InstProperties::AtomicRmw(access, operation) => {
                AtomicRmw { operation, address: at(0), value: at(1), access }
            }
            InstProperties::Call(_) => Call(self.as_call(inst).expect("only a call has call properties")),
            InstProperties::Indices(indices) if opcode == Opcode::ExtractValue => {
                ExtractValue { aggregate: at(0), indices }
            }
            InstProperties::Indices(indices) => InsertValue { aggregate: at(0), member: at(1), indices },
            InstProperties::CatchSwitch { unwinds_to_caller } => {
                let unwind = (!unwinds_to_caller).then(|| block(at(1)));
                CatchSwitch { parent: at(0), unwind, handlers: operands.slice(1 + usize::from(unwind.is_some())..) }
            }
            InstProperties::None => match opcode {
                Opcode::Ret => Ret { value: operands.get(0) },
                Opcode::Br if operands.len() == 1 => Br { target: block(at(0)) },
                Opcode::Br => CondBr { condition: at(0), if_true: block(at(1)), if_false: block(at(2)) },
                Opcode::Switch => {
                    Switch { condition: at(0), default: block(at(1)), cases: Pairs(operands.slice(2..), PhantomData) }
                }
                Opcode::IndirectBr => IndirectBr { address: at(0), targets: operands.slice(1..) },
                Opcode::Resume => Resume { exception: at(0) },
                Opcode::CleanupRet => CleanupRet { pad: at(0), unwind: operands.get(1).map(block) },
                Opcode::CatchRet => CatchRet { pad: at(0), target: block(at(1)) },
                Opcode::FNeg | Opcode::Freeze => Unary { opcode, value: at(0) },
                Opcode::Phi => Phi { incoming: Pairs(operands, PhantomData) },
                Opcode::Select => Select { condition: at(0), if_true: at(1), if_false: at(2) },
                Opcode::VaArg => VaArg { list: at(0) },
                Opcode::ExtractElement => ExtractElement { vector: at(0), index: at(1) },
                Opcode::InsertElement => InsertElement { vector: at(0), element: at(1), index: at(2) },
                Opcode::ShuffleVector => ShuffleVector { left: at(0), right: at(1), mask: at(2) },
                Opcode::LandingPad => LandingPad { clauses: operands },
                Opcode::CatchPad | Opcode::CleanupPad => {
                    FuncletPad { opcode, parent: at(operands.len() - 1), args: operands.slice(..operands.len() - 1) }
                }
                Opcode::Unreachable => Unreachable,
                _ if opcode.is_binary() => Binary { opcode, left: at(0), right: at(1) },
                _ if opcode.is_cast() => Cast { opcode, value: at(0), to: descriptor.ty },
                _ if opcode.is_debug_record() => DebugRecord { opcode, operands },
                _ => Other { opcode, operands },
            },
        }
    }
}
