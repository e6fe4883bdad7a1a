//! Modules that text cannot spell, but that bitcode or a careless pass can bring.

use irgraft_analysis::verify;
use irgraft_ir::raw::{self, BodyWriter};
use irgraft_ir::{
    Access, AttrIndex, AttrKind, AttrList, Attribute, CallProperties, CallingConvention, Const, ConstKind,
    FloatPredicate, InstDescriptor, InstProperties, IntPredicate, Module, Opcode, Ordering, RmwOp, Type, Value,
};

/// What the verifier says of `@f`, once its body is one instruction and an `unreachable`.
fn verify_instruction(module: &mut Module, descriptor: InstDescriptor<'_>, operands: &[Value]) -> Vec<String> {
    let mut body = BodyWriter::default();
    body.begin(module, &[]);
    let block = body.new_block();
    body.append_block(block);
    for (descriptor, operands) in [(descriptor, operands), (InstDescriptor::new(Opcode::Unreachable, Type::VOID), &[])]
    {
        let descriptor = body.pack(descriptor);
        body.append(block, descriptor, operands, None);
    }
    raw::set_body(module, module.find_global("f").unwrap(), body.finish());
    verify(module).iter().map(crate::describe).collect()
}

#[test]
fn verifier_reports_ill_typed_instructions() {
    let module = &mut crate::read("declare void @f()");
    let (int, long) = (module.i32(1).into(), module.i64(1).into());
    assert_eq!(verify_instruction(module, InstDescriptor::new(Opcode::Add, Type::I32), &[int, int]), [""; 0]);
    assert_eq!(
        verify_instruction(module, InstDescriptor::new(Opcode::Add, Type::I32), &[int, long]),
        ["the operands of `add` differ in type: `i32` and `i64`"]
    );
    assert_eq!(
        verify_instruction(module, InstDescriptor::new(Opcode::Add, Type::I64), &[int, int]),
        ["`add` has the wrong result type: expected `i32`, found `i64`"]
    );
    assert_eq!(
        verify_instruction(module, InstDescriptor::new(Opcode::Trunc, Type::I64), &[int]),
        ["`trunc` cannot convert `i32` to `i64`"]
    );
    assert!(
        verify_instruction(module, InstDescriptor::new(Opcode::Ret, Type::VOID), &[])[0]
            .contains("has instructions after its terminator")
    );

    let pair = module
        .constant(module.struct_type(&[Type::I32, Type::I32]), ConstKind::Aggregate(&[module.i32(1), module.i64(2)]));
    let freeze = InstDescriptor::new(Opcode::Freeze, module.const_type(pair));
    assert_eq!(
        verify_instruction(module, freeze, &[pair.into()]),
        ["member 1 of a constant does not match `{ i32, i32 }`: it is `i64`"]
    );
}

#[test]
fn verifier_rejects_constructs_of_another_version() {
    let module = &mut crate::read_as(14, "@v = global i8* null\ndeclare void @f()");
    let load = |ty| InstDescriptor::new(Opcode::Load, ty).with_properties(InstProperties::Access(Access::plain(None)));
    let (address, byte_pointer) = (module.find_global("v").unwrap().into(), module.byte_pointer());
    assert!(verify_instruction(module, load(Type::I32), &[address])[0].starts_with("`i8**` does not point to `i32`"));
    assert!(verify_instruction(module, load(Type::PTR), &[address])[0].starts_with("`ptr` is an opaque pointer"));
    assert_eq!(verify_instruction(module, load(byte_pointer), &[address]), [""; 0]);

    let list = module.with_attr(AttrList::EMPTY, AttrIndex::Function, Attribute::Int(AttrKind::Memory, 0));
    module.global_mut(module.find_global("f").unwrap()).as_function_mut().unwrap().attributes = list;
    assert_eq!(crate::describe(&verify(module)[0]), "`memory` needs LLVM 16 or later: the module is for LLVM 14");
}

#[test]
fn random_instructions_never_panic() {
    let module = &mut crate::read(
        "%opaque = type opaque
        @v = global { i32, [2 x float] } zeroinitializer
        @w = external global %opaque
        declare void @f()
        declare <2 x i1> @g(<vscale x 2 x ptr>, <2 x i32>, x86_fp80, ptr addrspace(1), i128)
        declare i32 @llvm.ctlz.i32(i32, i1)
        declare void @llvm.assume(i1)",
    );
    let mut types = vec![Type::VOID, Type::LABEL, Type::METADATA, Type::TOKEN, Type::PTR, Type::I64];
    for ty in module.globals().map(|global| module.global(global).value_type()) {
        types.extend(module.subtypes(ty).chain([ty]));
    }
    let mut constants: Vec<_> = types.iter().flat_map(|&ty| [module.zero(ty), module.poison(ty)]).collect();
    constants.extend(module.globals().map(Const::from).chain([module.i32(1), module.i32(-1)]));

    let (mut random, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..5000 {
        let opcode = *random.choice(Opcode::ALL).unwrap();
        let [ty, other] = [(); 2].map(|()| *random.choice(&types).unwrap());
        let access = Access { ordering: Ordering::ALL.get(random.usize(..8)).copied(), ..Access::plain(None) };
        let (path, extra) = ([random.u32(..3)], random.usize(..3));
        let (properties, count) = match opcode {
            Opcode::Br
            | Opcode::Switch
            | Opcode::Invoke
            | Opcode::CallBr
            | Opcode::CatchRet
            | Opcode::CatchSwitch
            | Opcode::Phi => continue,
            Opcode::ICmp => (InstProperties::Compare(IntPredicate::Eq.into()), 2),
            Opcode::FCmp => (InstProperties::Compare(FloatPredicate::Oeq.into()), 2),
            Opcode::Alloca => (InstProperties::Alloca { allocated: other, align: None }, 1),
            Opcode::GetElementPtr => (InstProperties::Gep(other), 1 + extra),
            Opcode::Fence => (InstProperties::Access(access), 0),
            Opcode::Load => (InstProperties::Access(access), 1),
            Opcode::Store => (InstProperties::Access(access), 2),
            Opcode::CmpXchg => (InstProperties::CmpXchg(access, Ordering::Monotonic), 3),
            Opcode::AtomicRmw => (InstProperties::AtomicRmw(access, *random.choice(RmwOp::ALL).unwrap()), 2),
            Opcode::ExtractValue => (InstProperties::Indices(&path), 1),
            Opcode::InsertValue => (InstProperties::Indices(&path), 2),
            Opcode::Call => {
                let (attributes, convention) = (AttrList::EMPTY, CallingConvention::C);
                (
                    InstProperties::Call(CallProperties {
                        signature: other,
                        attributes,
                        convention,
                        arg_count: extra as u32,
                        bundles: &[],
                    }),
                    extra + 1,
                )
            }
            Opcode::Select | Opcode::InsertElement | Opcode::ShuffleVector => (InstProperties::None, 3),
            _ => (InstProperties::None, 1 + usize::from(opcode.is_binary() || opcode == Opcode::ExtractElement)),
        };
        let operands: Vec<Value> = (0..count).map(|_| (*random.choice(&constants).unwrap()).into()).collect();
        accepted += usize::from(
            verify_instruction(module, InstDescriptor::new(opcode, ty).with_properties(properties), &operands)
                .is_empty(),
        );
    }
    assert!((10..500).contains(&accepted), "{accepted} were accepted");
}
