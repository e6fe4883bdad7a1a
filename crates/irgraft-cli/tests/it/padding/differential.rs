//! Sizes, offsets and smaller orders, compared with clang's.

use std::fmt::Write;

use irgraft::analysis::{Layouts, NamedLayout};
use irgraft::prelude::*;

use crate::support::{TestDirectory, repository_path};

const TARGETS: [&str; 4] = ["x86_64-linux-gnu", "i386-linux-gnu", "aarch64-linux-gnu", "wasm32"];
const SCALARS: [&str; 13] = [
    "char",
    "char",
    "_Bool",
    "short",
    "int",
    "long",
    "long long",
    "float",
    "double",
    "long double",
    "pointer",
    "vector",
    "_Complex double",
];
const STRUCTS: usize = 120;

struct RandomStruct {
    attribute: &'static str,
    /// The declaration of each member, of which number `n` is called `mn`.
    members: Vec<String>,
    /// IR has a field for each member, and no others.
    is_plain: bool,
}

impl RandomStruct {
    fn definition(&self, name: &str, order: impl Iterator<Item = usize>) -> String {
        let members: String = order.map(|index| format!("{}; ", self.members[index])).collect();
        format!("struct {} {name} {{ {members}}};\n", self.attribute)
    }
}

fn random_structs() -> Vec<RandomStruct> {
    let mut random = fastrand::Rng::with_seed(7);
    let mut make = |own: usize| {
        let mut is_plain = true;
        let members = (0..random.usize(1..7)).map(|index| {
            let ty = match random.u8(..5) {
                0 if own > 0 => format!("struct s{}", random.usize(..own.min(30))),
                _ => SCALARS[random.usize(..SCALARS.len())].to_owned(),
            };
            let choice = random.u8(..if own < 30 { 12 } else { 16 });
            is_plain &= choice < 12;
            match choice {
                0 => format!("{ty} m{index}[{}]", random.u8(1..4)),
                1 => format!("{ty} m{index}[2][3]"),
                12 | 13 => {
                    format!("unsigned {} m{index} : {}", ["char", "short", "int"][random.usize(..3)], random.u8(1..9))
                }
                14 => format!("union {{ {ty} one; char other[5]; }} m{index}"),
                15 => format!("_Alignas(32) {ty} m{index}"),
                _ => format!("{ty} m{index}"),
            }
        });
        let members = members.collect();
        RandomStruct {
            attribute: if is_plain && random.u8(..8) == 0 { "__attribute__((packed))" } else { "" },
            members,
            is_plain,
        }
    };
    (0..STRUCTS).map(&mut make).collect()
}

fn find_record<'a>(records: &'a [NamedLayout], name: &str) -> &'a NamedLayout {
    records.iter().find(|record| record.has_name(name)).unwrap_or_else(|| panic!("no `{name}`"))
}

/// Each computed value becomes a static assertion, which clang then compiles.
#[test]
#[ignore = "needs LLVM"]
fn random_struct_layouts_match_clang() {
    let (directory, structs) = (TestDirectory::new(), random_structs());
    let mut source = "typedef void *pointer;\ntypedef float vector __attribute__((ext_vector_type(3)));\n".to_owned();
    for (index, own) in structs.iter().enumerate() {
        source += &own.definition(&format!("s{index}"), 0..own.members.len());
        writeln!(source, "struct s{index} v{index};").unwrap();
    }
    directory.write("structs.c", &source);
    for (clang, target) in ["clang-14", "clang-22"].into_iter().flat_map(|clang| TARGETS.map(|target| (clang, target)))
    {
        let text = directory
            .run(clang, ["-target", target, "-g", "-S", "-emit-llvm", "structs.c", "-o", "-"])
            .success()
            .stdout;
        let module = irgraft::parse(&text).unwrap();
        let mut layouts = Layouts::new(&module);
        let (described, typed) = (layouts.debug_records(), layouts.ir_records());
        let (mut checks, mut equal_count, mut reordered) = (source.clone(), 0, 0);
        for (index, own) in structs.iter().enumerate() {
            let name = format!("struct s{index}");
            let (debug, ir) = (find_record(&described, &name).layout, find_record(&typed, &name).layout);
            let mut add_assertion =
                |what: String, value: u64| writeln!(checks, "_Static_assert({what} == {value}, \"\");").unwrap();
            add_assertion(format!("sizeof({name})"), layouts[debug].size);
            add_assertion(format!("sizeof({name})"), layouts[ir].size);
            add_assertion(format!("_Alignof({name})"), layouts[debug].align);
            for leaf in layouts.leaves(debug).filter(|leaf| leaf.bits.is_none()) {
                // C has no way to name a vector's element, and `[]` represents any number of dimensions.
                if !leaf.path.contains('[') {
                    add_assertion(format!("__builtin_offsetof({name}, {})", leaf.path), leaf.region.bytes.start);
                    add_assertion(
                        format!("sizeof(v{index}.{})", leaf.path),
                        leaf.region.bytes.end - leaf.region.bytes.start,
                    );
                }
            }
            for id in [Some(debug), own.is_plain.then_some(ir)].into_iter().flatten() {
                // Where IR would align a struct less than C does, clang adds fields that represent padding.
                let members =
                    layouts[id].members().iter().filter(|own| !layouts.is_padding(debug, own.offset..own.end()));
                assert_eq!(members.clone().count(), own.members.len(), "{name} for {target}");
                for (position, member) in members.enumerate().filter(|(_, own)| own.bits.is_none()) {
                    add_assertion(format!("__builtin_offsetof({name}, m{position})"), member.offset);
                    add_assertion(format!("sizeof(v{index}.m{position})"), member.size);
                }
            }
            if own.is_plain {
                assert!(layouts.padding(ir).all(|run| layouts.is_padding(debug, run.bytes)), "{name} for {target}");
                equal_count += usize::from(layouts.padding(debug).eq(layouts.padding(ir)));
            }
            if let Some(smaller) = layouts.smaller_order(debug) {
                checks += &own.definition(&format!("r{index}"), smaller.order.into_iter());
                writeln!(checks, "_Static_assert(sizeof(struct r{index}) <= {}, \"\");", smaller.size).unwrap();
                reordered += 1;
            }
        }
        assert!(equal_count > 20 && reordered > 10, "{equal_count} alike and {reordered} reordered for {target}");
        directory.write("checks.c", checks).run(clang, ["-target", target, "-fsyntax-only", "checks.c"]).success();
    }
}

#[test]
#[ignore = "needs LLVM"]
fn debug_layouts_cover_bases_bit_fields_and_unions() {
    let source = repository_path("tests/padding/classes.cpp");
    for clang in ["clang++-14", "clang++-22"] {
        let flags = [
            "-target",
            "x86_64-linux-gnu",
            "-std=c++20",
            "-w",
            "-g",
            "-S",
            "-emit-llvm",
            "-o",
            "-",
            source.to_str().unwrap(),
        ];
        let module: Module = irgraft::parse(TestDirectory::new().run(clang, flags).success().stdout).unwrap();
        let mut layouts = Layouts::new(&module);
        let records = layouts.debug_records();
        for (name, padding) in [
            ("Empty", "0..1"),
            ("Base", "5..8"),
            ("Derived", "6..8"),
            ("Holder", "6..8"),
            ("Left", ""),
            ("Leaf", ""),
            ("Extends", ""),
            ("Dynamic", "9..16 25..32"),
            ("Flags", "4..8"),
            ("Overlay", ""),
            ("Message", ""),
            ("Aligned", "1..16 17..32"),
            ("outer::Alias", "1..8 17..24"),
        ] {
            let found: Vec<_> =
                layouts.padding(find_record(&records, name).layout).map(|run| format!("{:?}", run.bytes)).collect();
            assert_eq!(found.join(" "), padding, "{name} from {clang}");
        }
        let smaller = layouts.smaller_order(find_record(&records, "Dynamic").layout).unwrap();
        assert_eq!((smaller.size, smaller.order), (24, vec![0, 2, 1, 3]));
        let members = layouts[find_record(&records, "Declarators").layout].members();
        let types: Vec<_> = members.iter().map(|member| layouts.declared_type(member)).collect();
        assert_eq!(types, ["const char *const [2]", "int (*)(...)", "char (*)[4]", "int Base::*"]);
    }
}

#[test]
#[ignore = "needs LLVM"]
fn alignment_is_inferred_with_packed_members() {
    // Each type is reached through a pointer, a global or a local. Only the first kind leaves no `align` in IR.
    let cases = [
        ("struct", "char tag; struct range range; char flag; int count; char state;", "*", 4),
        ("struct", "char tag; range_array ranges; short count;", "*", 2),
        ("struct", "char tag; struct even even; char flag;", "*", 2),
        ("struct", "long id; char tag; int count __attribute__((packed));", "*", 8),
        ("struct __attribute__((packed))", "long id; char tag; int count; char rest[3];", "*", 1),
        ("struct", "char tag; struct range range; char rest[3]; int count;", "", 4),
        ("struct", "struct range range; int first, second;", "", 4),
        ("struct __attribute__((packed))", "long start, end;", "", 1),
        ("union", "struct range range; short code;", "", 2),
    ];
    let mut source = "struct __attribute__((packed)) range { long start, end; };
        typedef struct range range_array[2];
        #pragma pack(push, 2)
        struct even { long value; };
        #pragma pack(pop)\n"
        .to_owned();
    for (index, (keyword, members, pointer, _)) in cases.iter().enumerate() {
        writeln!(source, "{keyword} global{index} {{ {members} }} {pointer}variable{index};").unwrap();
        writeln!(source, "void f{index}(void) {{ {keyword} local{index} {{ {members} }} {pointer}variable; }}")
            .unwrap();
    }
    let flags = ["-target", "x86_64-linux-gnu", "-g", "-S", "-emit-llvm", "packed.c", "-o", "-"];
    let module =
        irgraft::parse(TestDirectory::new().write("packed.c", source).run("clang-22", flags).success().stdout).unwrap();
    let mut layouts = Layouts::new(&module);
    let records = layouts.debug_records();
    for (index, (_, members, _, expected)) in cases.into_iter().enumerate() {
        for scope in ["global", "local"] {
            assert_eq!(
                layouts[find_record(&records, &format!("{scope}{index}")).layout].align,
                expected,
                "{scope}: {members}"
            );
        }
    }
}
