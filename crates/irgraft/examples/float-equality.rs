//! Finds each `==` and `!=` between floats or doubles, and makes it allow for rounding:
//! `a == b` becomes `a == b || |a - b| < epsilon * max(|a|, |b|)`.
//!
//! `cargo run --example float-equality -- app.ll out.ll`

use irgraft::ir::FloatPredicate::{Oeq, Olt, Une};
use irgraft::ir::Predicate;
use irgraft::prelude::*;

fn rewrite_comparison(function: &mut Editor, inst: Inst) -> Result<(), EditError> {
    let InstKind::Compare { predicate: Predicate::Float(test @ (Oeq | Une)), left, right } = function.kind(inst) else {
        return Ok(());
    };
    let ty = function.type_of(left);
    let epsilon = match function.scalar_type(ty) {
        Type::FLOAT => f32::EPSILON.into(),
        Type::DOUBLE => f64::EPSILON,
        _ => return Ok(()),
    };
    let location = function.source_location(inst).map_or(function.name().to_string(), |location| location.to_string());
    println!("{location}: `{test}` on `{}`", function.display_type(ty));

    let mut build = function.before(inst)?;
    let difference = build.fsub(left, right)?.into();
    let [gap, a, b] = [difference, left, right].map(|value| build.intrinsic("fabs", &[ty], ty, [value]));
    let larger = build.intrinsic("maxnum", &[ty], ty, [a?, b?])?;
    let tolerance = build.fmul(larger, epsilon)?;
    let (exact, close) = (build.compare(Oeq, left, right)?, build.compare(Olt, gap?, tolerance)?);
    let equal = build.or(exact, close)?;
    let result = if test == Oeq { equal } else { build.not(equal)? };
    function.replace(inst, result)
}

fn main() -> Result<(), PassError> {
    let [_, input, output] = &Vec::from_iter(std::env::args_os())[..] else {
        Err("usage: float-equality INPUT OUTPUT")?
    };
    let mut module = irgraft::read(input)?;
    for id in module.definitions() {
        let mut function = module.edit(id)?;
        function.all_insts().try_for_each(|inst| rewrite_comparison(&mut function, inst))?;
    }
    Ok(irgraft::write(&module, output)?)
}
