//! `strip-padding` on what clang makes of real programs.

use std::fmt::Write;

use irgraft::analysis::{Assumptions, padding_accesses};
use irgraft::prelude::*;

use super::rewrite;
use crate::support::{TestDirectory, repository_path};

/// The programs whose first line says REMOVE, with the options that it takes.
const REMOVED: [(&str, &str); 4] = [
    ("padding_array_element.c", ""),
    ("padding_initialised_global.c", "<whole-program>"),
    ("padding_plain_copy.c", "<whole-program>"),
    ("padding_volatile_copy.c", "<volatile>"),
];

fn compile(directory: &TestDirectory, version: u32, source: &str, flags: &[&str]) -> String {
    let language = if source.ends_with(".cpp") { "-std=c++20" } else { "-std=gnu11" };
    let args = [flags, &[language, "-w", "-S", "-emit-llvm", source, "-o", "-"]].concat();
    directory.run(format!("clang-{version}"), args).success().stdout
}

fn count_accesses(text: &str) -> usize {
    let module = irgraft::parse(text).unwrap();
    let is_access = |opcode| matches!(opcode, Opcode::Load | Opcode::Store | Opcode::Call);
    let of = |function: Function<'_>| {
        function
            .all_insts()
            .filter(|&inst| is_access(function.opcode(inst)) && function.as_debug_record(inst).is_none())
            .count()
    };
    module.functions().map(of).sum()
}

fn count_candidates(text: &str) -> usize {
    padding_accesses(&irgraft::parse(text).unwrap(), Assumptions::default()).len()
}

#[test]
#[ignore = "needs LLVM"]
fn each_program_matches_its_expected_verdict() {
    let (directory, mut checked) = (TestDirectory::new(), 0);
    for entry in std::fs::read_dir(repository_path("tests/programs")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        if !name.starts_with("padding_") {
            continue;
        }
        let verdict = std::fs::read_to_string(&path).unwrap().lines().next().unwrap().to_owned();
        let options = REMOVED.iter().find(|row| row.0 == name).map(|row| row.1);
        assert!(verdict.contains(if options.is_some() { "REMOVE" } else { "KEEP" }), "{name}");
        for (version, flags) in [14, 22]
            .into_iter()
            .flat_map(|version| [["-O1", "-g"], ["-O2", "-g"], ["-O2", "-g0"]].map(|flags| (version, flags)))
        {
            let before = compile(&directory, version, path.to_str().unwrap(), &flags);
            let context = format!("{name} from clang {version} {flags:?}");
            let removed = |options: &str| {
                count_accesses(&before) - count_accesses(&rewrite(&before, &format!("strip-padding{options}")).0)
            };
            match options {
                Some(_) if verdict.contains("given debug info") && flags[1] == "-g0" => {}
                Some(options) => {
                    let after = rewrite(&before, &format!("strip-padding{options}")).0;
                    assert_eq!((count_candidates(&before), count_candidates(&after)), (2, 0), "{context}");
                    // The volatile copy's slot takes its two lifetime markers with it.
                    assert_eq!(removed(options), if options == "<volatile>" { 4 } else { 2 }, "{context}");
                    assert!(options.is_empty() || removed("") == 0, "{context}");
                }
                None => assert_eq!(removed("<whole-program;volatile>"), 0, "{context}"),
            }
            if name == "padding_volatile_copy.c" {
                let loads_padding = |text: &str| {
                    text.lines().any(|line| line.contains("load volatile i16") && line.contains("i64 14)"))
                };
                assert!(loads_padding(&before), "{context}");
                assert!(!loads_padding(&rewrite(&before, "strip-padding<assume-unobserved>").0), "{context}");
            }
            checked += 1;
        }
    }
    assert!(checked >= 15 * 6);
}

/// Writes functions that store to and copy the bytes of two objects in random ways, and print some of them.
fn random_case(random: &mut fastrand::Rng, id: usize, out: &mut String) {
    let scalar = |random: &mut fastrand::Rng| ["char", "char", "short", "int", "long"][random.usize(..5)];
    let (first, second) = (scalar(random), scalar(random));
    writeln!(out, "typedef struct {{ char tag; {first} wide; {second} last; }} item{id};").unwrap();
    let (head, tail) = if random.bool() { ("char head;", "char tail[8];") } else { ("", "") };
    writeln!(out, "typedef struct {{ {head} item{id} items[3]; {tail} }} table{id};\nstatic table{id} a{id}, b{id};")
        .unwrap();
    let (size, stride) = (format!("sizeof(table{id})"), format!("sizeof(item{id})"));
    writeln!(out, "NOINLINE static void poke{id}(byte *p, int v) {{ p[1] = v; }}").unwrap();
    let steps = random.usize(3..8);
    for step in 0..steps {
        let mut object = || format!("{}{id}", ["a", "b"][random.usize(..2)]);
        let (one, other) = (object(), object());
        let mut address = |object: &str| match (random.u8(..6), random.u8(1..4)) {
            (0, near) => format!("((byte *)&{object} + {near})"),
            (1, near) => format!("((byte *)&{object}.items[i] + {near})"),
            (2, near) => format!("((byte *)&{object}.items[i % 2u] + {near})"),
            (3, near) => format!("((byte *)(i ? &a{id} : &b{id})->items + {near})"),
            (4, _) => format!("((byte *)&{object} + (i * {}u) % ({size} - 3))", random.u8(1..20)),
            (_, near) => format!("((byte *)&{object}.items[{}] + {near})", random.u8(..2)),
        };
        let (to, from, value) = (address(&one), address(&other), random.u8(1..));
        let body = match random.u8(..12) {
            0 | 1 => format!("*{to} = {value};"),
            2 => format!("*(volatile byte *){to} = *{from} + {value};"),
            3 => format!("*{to} = *{from};"),
            4 => format!("__builtin_memmove({to}, {from}, 3);"),
            5 => {
                format!("item{id} local = {other}.items[i]; local.tag++; local.wide += 2; {one}.items[1 - i] = local;")
            }
            6 => format!(
                "for (byte *p = (byte *)&{one} + 1; p < (byte *)&{one} + {size} - i; p += {stride}) *p += {value};"
            ),
            7 => format!("poke{id}((byte *)&{one}.items[i], {value});"),
            8 => format!("volatile byte slot = *{from}; *{to} = slot;"),
            9 => format!("short wide; __builtin_memcpy(&wide, {from} - 1, 2); printf(\"{id}: %d\\n\", wide);"),
            10 => format!("printf(\"{id}: %d\\n\", {one}.items[i].tag + (int){one}.items[2].last);"),
            _ => format!("printf(\"{id}: %d\\n\", *{from});"),
        };
        writeln!(out, "NOINLINE void step{id}_{step}(int i) {{ {body} }}").unwrap();
    }
    let calls: String = (0..steps).map(|step| format!("step{id}_{step}(i); ")).collect();
    writeln!(out, "__attribute__((constructor)) void case{id}(void) {{ for (volatile int n = 0; n < 4; n++) {{ int i = n % 2; {calls}}} }}").unwrap();
}

#[test]
#[ignore = "needs LLVM"]
fn programs_that_read_padding_keep_their_output() {
    let mut source = "int printf(const char *, ...);\ntypedef unsigned char byte;\n".to_owned();
    source += "#define NOINLINE __attribute__((noinline))\nint main(void) {}\n";
    let mut random = fastrand::Rng::with_seed(7);
    (0..150).for_each(|id| random_case(&mut random, id, &mut source));
    let directory = TestDirectory::new();
    directory.write("cases.c", source);
    for (version, debug) in [(14, "-g"), (22, "-g0")] {
        let run = |text: &str| {
            directory.write("cases.ll", text).run(format!("clang-{version}"), ["cases.ll", "-o", "cases"]).success();
            directory.run(directory.path("cases"), [""; 0]).success().stdout
        };
        let before = compile(&directory, version, "cases.c", &["-O2", debug]);
        let (after, report) = rewrite(&before, "strip-padding<whole-program;volatile>");
        assert!(
            count_candidates(&after) > 50 && count_candidates(&before) > count_candidates(&after) + 100,
            "{}",
            report.summary
        );
        let expected = run(&before);
        assert_eq!(run(&after).lines().zip(expected.lines()).find(|(found, expected)| found != expected), None);
        // The cases do notice when a store that matters is gone.
        assert!(run(&rewrite(&before, "strip-padding<assume-unobserved>").0) != expected);
    }
}
