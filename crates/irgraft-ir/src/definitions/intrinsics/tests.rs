use super::*;
use crate::{Module, TypeKind, VersionFeatures};

fn create_module(major: u32) -> Module {
    Module::new(VersionFeatures::from_version(LlvmVersion::nearest(major)))
}

fn find_name(full_name: &str, major: u32) -> Option<&'static str> {
    Intrinsic::find(full_name, LlvmVersion::nearest(major)).map(Intrinsic::name)
}

#[test]
fn every_row_parses_and_is_found_by_name() {
    assert_eq!(Intrinsic::all().count(), GENERIC.lines().count() + TARGETS.lines().count());
    for intrinsic in Intrinsic::all() {
        assert!(Intrinsic::with_name(intrinsic.name()).any(|found| found == intrinsic), "{intrinsic}");
    }
}

#[test]
fn function_type_matches_its_own_signature() {
    let module = create_module(22);
    let vector = |element| module.intern_type(TypeKind::Vector { element, len: 840, scalable: false });
    let choices = [vector(Type::I32), vector(Type::FLOAT), Type::PTR, vector(Type::PTR)];
    for intrinsic in Intrinsic::all().filter(|intrinsic| !intrinsic.is_target_specific()) {
        let count = intrinsic.overload_count();
        let mut combinations = (0..1 << (2 * count))
            .map(|bits: usize| (0..count).map(|index| choices[bits >> (2 * index) & 3]).collect::<Vec<_>>());
        let (ty, overloads) = combinations
            .find_map(|overloads| Some((intrinsic.function_type(&module, &overloads)?, overloads)))
            .unwrap_or_else(|| panic!("no type for {intrinsic}"));
        assert_eq!(intrinsic.match_type(&module, ty), Some(overloads), "{intrinsic}");
    }
}

#[test]
fn lookup_depends_on_version_and_overloading() {
    assert_eq!(find_name("llvm.memcpy.inline.p0.p0.i64", 22), Some("memcpy.inline"));
    assert_eq!(find_name("llvm.va_start.p0", 19), Some("va_start"));
    assert_eq!(find_name("llvm.va_start.p0", 18), None);
    assert_eq!(find_name("llvm.x86.sse2.pause", 14), Some("x86.sse2.pause"));
    assert_eq!(find_name("llvm.trap.i32", 22), None);
    assert_eq!(find_name("trap", 22), None);
    assert_eq!(find_name("llvm.", 22), None);
}

#[test]
fn typed_pointers_appear_in_types_and_names() {
    let module = create_module(14);
    let start = Intrinsic::find("llvm.invariant.start", LlvmVersion::OLDEST).unwrap();
    let overloads = [module.pointer_to(module.struct_type(&[Type::I8, Type::DOUBLE]), 1)];
    assert_eq!(start.mangled_name(&module, &overloads), "llvm.invariant.start.p1sl_i8f64s");
    let result = module.signature(start.function_type(&module, &overloads).unwrap()).unwrap().result;
    assert_eq!(module.pointee(result), Some(module.struct_type(&[])));
    assert_eq!(start.immediate_params().collect::<Vec<_>>(), [0]);
    assert_eq!(start.function_type(&module, &[Type::I32]), None);
}
