use crate::support::*;
use irgraft_source::{LayerKind, Type};

#[test]
fn declarators_are_spelled_inside_out() {
    let int = Type::int;
    for (ty, declaration, cast) in [
        (int(), "int x", "int"),
        (int().pointer().array(4), "int *x[4]", "int *[4]"),
        (int().array(3).array(2).pointer(), "int (*x)[2][3]", "int (*)[2][3]"),
        (int().unsized_array().constant(), "const int x[]", "const int []"),
        (
            int().volatile().pointer().constant().restrict(),
            "volatile int *const __restrict x",
            "volatile int *const __restrict",
        ),
        (int().function([]).pointer().function([int()]), "int (*x(int))(void)", "int (*(int))(void)"),
        (int().variadic_function([Type::char().pointer()]), "int x(char *, ...)", "int (char *, ...)"),
        (int().function([int()]).constant().member_pointer("W"), "int (W::*x)(int) const", "int (W::*)(int) const"),
        (int().array(2).rvalue_reference(), "int (&&x)[2]", "int (&&)[2]"),
    ] {
        assert_eq!((ty.declare("x").as_str(), ty.to_string().as_str()), (declaration, cast));
    }
}

#[test]
#[ignore = "needs LLVM"]
fn clang_reads_random_types_as_they_were_built() {
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..100 {
        let (mut ty, mut layers) = (Type::int(), vec![LayerKind::Base("int".into())]);
        for _ in 0..random.usize(..8) {
            let layer;
            (ty, layer) = match (random.u8(..3), &layers[0]) {
                (0, LayerKind::Base(_) | LayerKind::Pointer | LayerKind::Array(_)) => {
                    (ty.array(2), LayerKind::Array(Some(2)))
                }
                (1, LayerKind::Base(_) | LayerKind::Pointer) => (
                    ty.function([Type::char()]),
                    LayerKind::Function { parameters: vec!["char".into()], is_variadic: false },
                ),
                _ if random.bool() => (ty.pointer().constant(), LayerKind::Pointer),
                _ => (ty.pointer(), LayerKind::Pointer),
            };
            layers.insert(0, layer);
        }
        let found = c(format!("extern {};", ty.declare("x"))).types_of("x").unwrap().remove(0);
        assert_eq!(found.layers.into_iter().map(|layer| layer.kind).collect::<Vec<_>>(), layers, "{ty}");
    }
}
