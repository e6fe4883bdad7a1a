//! Layouts of IR types, through the library.

use irgraft::analysis::{LayoutId, Layouts, Region};
use irgraft::prelude::*;

fn find_layout(layouts: &mut Layouts<'_>, module: &Module, name: &str) -> LayoutId {
    layouts.of_type(module.find_struct(name).unwrap())
}

/// Returns every byte that `regions` represent.
fn expand_regions(regions: impl Iterator<Item = Region>) -> Vec<u64> {
    let mut all = Vec::new();
    for region in regions {
        all.extend(region.repeats.iter().fold(Vec::from_iter(region.bytes), |bytes, repeat| {
            (0..repeat.count).flat_map(|index| bytes.iter().map(move |byte| byte + index * repeat.stride)).collect()
        }));
    }
    all.sort_unstable();
    all
}

#[test]
fn padding_is_the_complement_of_the_leaves() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..60 {
        let mut types: Vec<_> = ["i8", "i16", "i32", "i64", "ptr", "<3 x i16>", "{}"].map(String::from).into();
        let mut text = "target datalayout = \"e-i64:64\"\n".to_owned();
        for index in 0..4 {
            let fields = (0..random.usize(1..5)).map(|_| match (&types[random.usize(..types.len())], random.u8(..4)) {
                (ty, 0) => format!("[{} x {ty}]", random.u8(1..4)),
                (ty, _) => ty.clone(),
            });
            let fields = format!("{{ {} }}", fields.collect::<Vec<_>>().join(", "));
            text += &format!("%s{index} = type {}\n", if random.u8(..5) == 0 { format!("<{fields}>") } else { fields });
            types.push(format!("%s{index}"));
        }
        let module = irgraft::parse(&text).unwrap();
        let mut layouts = Layouts::new(&module);
        let id = find_layout(&mut layouts, &module, "s3");
        let (size, data) = (layouts[id].size, expand_regions(layouts.leaves(id).map(|leaf| leaf.region)));
        let padding: Vec<_> = (0..size).filter(|byte| data.binary_search(byte).is_err()).collect();
        assert_eq!(expand_regions(layouts.padding(id)), padding, "{text}");
        assert_eq!(layouts[id].padding, padding.len() as u64, "{text}");
        for (start, len) in (0..size.min(400)).flat_map(|start| [1, 2, 3, 7].map(|len| (start, len))) {
            let expected = (start..start + len).all(|byte| padding.binary_search(&byte).is_ok());
            assert_eq!(layouts.is_padding(id, start..start + len), expected, "{len} at {start} in\n{text}");
        }
    }
}

#[test]
fn an_array_is_never_enumerated() {
    let module = irgraft::parse("%big = type { i8, [1000000 x [1000000 x { i32, i8 }]] }").unwrap();
    let mut layouts = Layouts::new(&module);
    let id = find_layout(&mut layouts, &module, "big");
    assert_eq!(layouts[id].padding, 3_000_000_000_003);
    assert_eq!(layouts.padding(id).map(|region| region.bytes).collect::<Vec<_>>(), [1..4, 9..12]);
    assert_eq!(layouts.leaves(id).map(|leaf| leaf.path).collect::<Vec<_>>(), ["0", "1[].0", "1[].1"]);
    assert!(layouts.is_padding(id, 8_000_000_000_001..8_000_000_000_004));
}

#[test]
fn structs_nest_to_any_depth() {
    let depth = 20_000;
    let chain: String = (0..depth).map(|index| format!("%s{} = type {{ %s{index} }}\n", index + 1)).collect();
    let module = irgraft::parse(format!("%s0 = type {{ i8, i32 }}\n{chain}")).unwrap();
    let mut layouts = Layouts::new(&module);
    let id = find_layout(&mut layouts, &module, &format!("s{depth}"));
    assert!(layouts.is_padding(id, 1..4) && !layouts.is_padding(id, 1..5));
}

/// Querying every type of a chain takes minutes if one query is linear in the depth.
#[test]
fn each_type_of_a_deep_chain_has_its_padding() {
    let depth = 6_000;
    // The offset that each level adds before the inner struct, and the padding regions that it adds.
    for (level, offset_step, region_step) in
        [("{ [1 x INNER] }", 0, 0), ("{ INNER, i8 }", 0, 1), ("{ i32, INNER }", 4, 0)]
    {
        let define = |index| format!("%s{} = type {}\n", index + 1, level.replace("INNER", &format!("%s{index}")));
        let module =
            irgraft::parse(format!("%s0 = type {{ i8, i32 }}\n{}", String::from_iter((0..depth).map(define)))).unwrap();
        let mut layouts = Layouts::new(&module);
        for index in 0..=depth {
            let (id, start) = (find_layout(&mut layouts, &module, &format!("s{index}")), index * offset_step);
            assert_eq!(layouts.padding(id).next().unwrap().bytes, start + 1..start + 4);
            assert_eq!(layouts.padding(id).size_hint().0 as u64, 1 + index * region_step);
            assert!(layouts.is_padding(id, start + 1..start + 4) && !layouts.is_padding(id, start..start + 1));
        }
    }
}

#[test]
fn self_containing_debug_type_has_no_padding() {
    let text = "!named = !{!0}
        !0 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: \"loop\", size: 64, elements: !{!1})
        !1 = !DIDerivedType(tag: DW_TAG_member, name: \"again\", baseType: !2)
        !2 = !DIDerivedType(tag: DW_TAG_typedef, name: \"same\", baseType: !0)";
    let module = irgraft::parse(text).unwrap();
    let mut layouts = Layouts::new(&module);
    let id = layouts.of_debug_type(module.named_nodes("named")[0]);
    assert_eq!((layouts[id].size, layouts[id].padding), (8, 0));
}
