//! The modules in tests/padding, in which a comment on an instruction says which options remove it.
//!
//! `; removed` applies to any options, `; removed with volatile` needs that one, and any other instruction is kept.

use irgraft::passes::Pipeline;

use super::rewrite;
use crate::support::repository_path;

const OPTIONS: [&str; 5] = ["", "whole-program", "volatile", "whole-program;volatile", "assume-unobserved"];

/// Whether the instruction on `line` should be removed under `options`.
fn should_be_removed(line: &str, options: &str) -> bool {
    match line.split_once("; removed").map(|parts| parts.1.trim_start_matches(" with ")) {
        Some(_) if options == "assume-unobserved" => true,
        Some(needed) => needed.split_terminator(';').all(|option| options.contains(option)),
        None => false,
    }
}

#[test]
fn each_instruction_is_removed_or_kept_as_marked() {
    let (mut mismatches, mut removed_count) = (Vec::new(), 0);
    for entry in std::fs::read_dir(repository_path("tests/padding")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "ll") {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let is_instruction = |line: &str| line.starts_with("  ") && !line.trim_start().starts_with([';', '#']);
        let lines: Vec<_> = text.lines().zip(1..).filter(|(line, _)| is_instruction(line)).collect();
        for options in OPTIONS {
            let mut module = irgraft::parse(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            irgraft::verify(&module).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            let insts: Vec<_> =
                module.functions().flat_map(|own| own.all_insts().map(move |inst| (own.id(), inst))).collect();
            assert_eq!(insts.len(), lines.len(), "{} needs one instruction a line", path.display());
            let pass =
                if options.is_empty() { "strip-padding".to_owned() } else { format!("strip-padding<{options}>") };
            Pipeline::parse(&pass).unwrap().run(&mut module).unwrap();
            irgraft::verify(&module).unwrap();
            for (&(function, inst), &(line, number)) in insts.iter().zip(&lines) {
                let was_removed = !module.function(function).unwrap().contains(inst);
                removed_count += usize::from(was_removed);
                if was_removed != should_be_removed(line, options) {
                    mismatches.push(format!(
                        "{}:{number}: {} under {pass}",
                        path.display(),
                        if was_removed { "removed" } else { "kept" }
                    ));
                }
            }
        }
    }
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
    assert!(removed_count > 100);
}

#[test]
fn a_long_chain_of_copies_is_live_from_its_end() {
    let count = 5_000;
    let chain = |end: &str| {
        let byte = |index: usize| format!("ptr getelementptr (i8, ptr @a, i64 {})", index * 8 + 1);
        let copies = (0..count)
            .map(|index| format!("%v{index} = load i8, {}\nstore i8 %v{index}, {}\n", byte(index), byte(index + 1)));
        let global = "@a = internal global [4000000000 x { i8, i32 }] zeroinitializer";
        format!(
            "{global}\ndefine i8 @f() {{\n{}%end = load i8, {}\nret i8 {end}\n}}",
            copies.collect::<String>(),
            byte(count)
        )
    };
    assert_eq!(rewrite(&chain("%end"), "strip-padding").0.matches("store").count(), count);
    assert_eq!(rewrite(&chain("0"), "strip-padding").0.matches("store").count(), 0);
}
