//! Random valid modules, built through the API in each dialect, come back the same from both formats.

use fastrand::Rng;
use irgraft::Input;
use irgraft::ir::{Context, FloatKind, LlvmVersion, Metadata, Node, VersionFeatures};
use irgraft::prelude::*;

use crate::support::text;

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

/// Any bytes but zero, and sometimes none.
fn name(random: &mut Rng) -> Vec<u8> {
    (0..random.usize(..6)).map(|_| if random.bool() { random.alphanumeric() as u8 } else { random.u8(1..) }).collect()
}

fn random_type(context: &Context, random: &mut Rng, depth: u32) -> Type {
    let inner = |random: &mut Rng| random_type(context, random, depth - 1);
    match random.u32(..if depth == 0 { 4 } else { 7 }) {
        0 | 1 => context.int_type(pick(random, &[1, 7, 8, 32, 32, 64, 65, 200])),
        2 => context.intern_type(TypeKind::Float(pick(random, FloatKind::ALL))),
        3 => context.intern_type(TypeKind::Vector { element: Type::I16, len: random.u32(1..5), scalable: false }),
        4 => context.pointer_to(inner(random), random.u32(..2)),
        5 => context.array_type(inner(random), random.u64(..4)),
        _ => context.struct_type(&(0..random.u32(..4)).map(|_| inner(random)).collect::<Vec<_>>()),
    }
}

fn random_const(context: &Context, random: &mut Rng, ty: Type) -> Const {
    match (random.u32(..8), context.type_kind(ty)) {
        (0, _) => context.poison(ty),
        (1, _) => context.undef(ty),
        (2, _) => context.zero(ty),
        (3 | 4, TypeKind::Int(_)) => context.int(ty, random.i64(-3..300)),
        (_, TypeKind::Int(_)) => context.int_from_words(ty, &[random.u64(..), random.u64(..)], random.bool()),
        (_, TypeKind::Float(kind)) => context.constant(ty, ConstKind::Float(random.u128(..) >> (128 - kind.bits()))),
        (_, TypeKind::Pointer { .. }) => random
            .choice(context.globals().collect::<Vec<_>>())
            .map_or(context.zero(ty), |to| context.const_pointer_cast(to, ty)),
        _ => {
            let types = (0..context.member_count(ty).unwrap()).map(|index| context.member_type(ty, index).unwrap());
            context.aggregate(ty, &types.map(|ty| random_const(context, random, ty)).collect::<Vec<_>>())
        }
    }
}

fn random_node(context: &Context, random: &mut Rng, depth: u32) -> Node {
    let element = |random: &mut Rng| match random.u32(..if depth == 0 { 3 } else { 4 }) {
        0 => Metadata::Null,
        1 => context.intern_string(name(random)).into(),
        2 => random_const(context, random, Type::I64).into(),
        _ => random_node(context, random, depth - 1).into(),
    };
    context.tuple((0..random.u32(..4)).map(|_| element(random)).collect::<Vec<_>>())
}

/// One of the `live` values that has type `ty`, or a constant.
fn value_of(function: &Editor<'_>, random: &mut Rng, live: &[Value], ty: Type) -> Value {
    let fitting: Vec<_> = live.iter().copied().filter(|&value| function.type_of(value) == ty).collect();
    random.choice(fitting).filter(|_| random.u32(..4) != 0).unwrap_or_else(|| random_const(function, random, ty).into())
}

fn random_inst(function: &mut Editor<'_>, random: &mut Rng, block: Block, live: &[Value]) -> Result<Inst, PassError> {
    let ty = random
        .choice(live)
        .filter(|_| random.bool())
        .map_or_else(|| random_type(function, random, 2), |&v| function.type_of(v));
    let [x, y, condition] = [ty, ty, Type::I1].map(|ty| value_of(function, random, live, ty));
    let address = value_of(function, random, live, function.pointer_to(ty, 0));
    let callee = function.id();
    let args: Vec<_> =
        function.function_signature().params.iter().map(|&ty| value_of(function, random, live, ty)).collect();
    let mut at = function.at_end(block)?;
    Ok(match (random.u32(..9), at.type_kind(at.scalar_type(ty))) {
        (0, _) => at.alloca(ty, 1)?,
        (1, _) => at.load(ty, address)?,
        (2, _) => at.store(x, address)?,
        (3, _) => at.call(callee, args)?,
        (4, _) => at.gep(ty, address, [random.i32(..)])?,
        (5, TypeKind::Int(_)) => at.compare(pick(random, IntPredicate::ALL), x, y)?,
        (5, TypeKind::Float(_)) => at.compare(pick(random, FloatPredicate::ALL), x, y)?,
        (6 | 7, TypeKind::Int(_)) => {
            at.binary(pick(random, &[Opcode::Add, Opcode::SDiv, Opcode::Shl, Opcode::Xor]), x, y)?
        }
        (6 | 7, TypeKind::Float(_)) => at.binary(pick(random, &[Opcode::FAdd, Opcode::FRem]), x, y)?,
        (6 | 7, TypeKind::Struct { fields: [_, ..], .. }) => at.extract_value(x, &[0])?,
        _ => at.select(condition, x, y)?,
    })
}

/// Each block uses the entry's values and its own. Its phi takes what each predecessor has at its end.
fn random_body(function: &mut Editor<'_>, random: &mut Rng) -> Result<(), PassError> {
    let others: Vec<_> = (0..random.u32(1..5)).map(|_| function.add_block(name(random))).collect();
    let phis = others.iter().map(|&block| function.add_phi(block, Type::I32)).collect::<Result<Vec<_>, _>>()?;
    let phi_of = |block| others.iter().position(|&other| other == block).map(|position| phis[position]);
    let mut from_entry: Vec<_> = function.params().map(Value::from).collect();
    for block in function.blocks() {
        let mut live: Vec<_> = from_entry.iter().copied().chain(phi_of(block).map(Value::from)).collect();
        for _ in 0..random.u32(..8) {
            let inst = random_inst(function, random, block, &live)?;
            if random.u32(..4) == 0 {
                function.set_attachment(inst, "note", Some(random_node(function, random, 2)))?;
            }
            if function.type_of(inst) != Type::VOID {
                function.set_name(inst, name(random))?;
                live.push(inst.into());
            }
        }
        let types = [Type::I1, Type::I32, function.function_signature().result];
        let [condition, number, result] = types.map(|ty| value_of(function, random, &live, ty));
        let (first, second, case) = (pick(random, &others), pick(random, &others), function.i32(random.i32(..)));
        let mut at = function.at_end(block)?;
        match random.u32(..4) {
            0 => at.ret(result),
            1 => at.br(first),
            2 => at.cond_br(condition, first, second),
            _ => at.switch(number, first, &[(case, second)]),
        }?;
        function.successors(block).filter_map(phi_of).try_for_each(|phi| function.add_incoming(phi, number, block))?;
        if block == function.entry() {
            from_entry = live;
        }
    }
    for phi in phis {
        if function.operands(phi).is_empty() {
            function.replace(phi, function.i32(0))?;
        }
    }
    Ok(())
}

pub fn random_module(random: &mut Rng, version: LlvmVersion) -> Result<Module, PassError> {
    let mut module = Module::new(VersionFeatures::from_version(version));
    for index in 0..random.u32(1..8) {
        let name =
            if random.u32(..5) == 0 { Vec::new() } else { [name(random), index.to_string().into_bytes()].concat() };
        let types: Vec<_> = (0..random.u32(1..4)).map(|_| random_type(&module, random, 2)).collect();
        if random.bool() {
            module.add_variable(name, random_const(&module, random, types[0]))?;
        } else {
            random_body(&mut module.add_function(name, module.function_type(types[0], &types[1..]))?, random)?;
        }
    }
    Ok(module)
}

#[test]
fn random_modules_round_trip_in_both_formats() {
    for seed in 0..300 {
        let version = LlvmVersion::nearest(LlvmVersion::OLDEST.major() + seed % 10);
        let module = random_module(&mut Rng::with_seed(seed.into()), version).unwrap();
        let expected = text(&module);
        for format in [Format::Text, Format::Bitcode] {
            let input = Input::from_bytes("random", format.to_bytes(&module).unwrap()).for_version(Some(version));
            let again = input.parse().unwrap_or_else(|error| panic!("seed {seed}, {format:?}: {error}\n{expected}"));
            assert_eq!(text(&again.module), expected, "seed {seed}, {format:?}");
        }
    }
}
