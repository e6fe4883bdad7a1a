//! Measures modules that are extreme in one dimension at two sizes, to show whether time and memory grow linearly.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::process::{Cost, command, compare};
use crate::{Config, corpus};

type Generator = fn(&mut dyn Write, usize) -> io::Result<()>;

/// The name, the larger size and the generator of each case.
const CASES: [(&str, usize, Generator); 8] = [
    ("instructions in one function", 1_000_000, long_function),
    ("cases of a switch, and a phi as wide", 100_000, wide_switch),
    ("blocks in a row", 200_000, block_chain),
    ("tiny functions", 200_000, tiny_functions),
    ("variables, each with an accessor", 50_000, accessed_variables),
    ("uses of one value", 1_000_000, heavily_used_value),
    ("bytes in a string", 100_000_000, long_string),
    ("links in a chain of metadata", 1_000_000, metadata_chain),
];

const PASSES: &str = "announce,count-calls,inject<call=hook;at=block+exit>,add-param,strip-padding";

/// The commands to measure on each case. `IN` is the input without its extension.
const COMMANDS: [&str; 19] = [
    "rewrite IN.ll --emit ll -p PASSES",
    "rewrite IN.bc --emit bc -p PASSES",
    "rewrite IN.bc --emit bc -p trace",
    "rewrite IN.bc --emit bc -p privatize-globals",
    "rewrite IN.bc --diff -p announce",
    "convert IN.bc --emit bc --to 14",
    "link IN.bc --emit bc",
    "link IN.bc --emit bc --internalize --keep *",
    "extract IN.bc --emit bc --recursive --function * --global *",
    "diff IN.ll IN.bc",
    "inspect tree IN.bc",
    "inspect stats IN.bc",
    "inspect globals IN.bc",
    "inspect dominators --json IN.bc",
    "inspect cfg IN.bc",
    "inspect calls IN.bc",
    "inspect def-use IN.bc",
    "inspect layout IN.bc",
    "inspect padding IN.bc",
];

fn long_function(out: &mut dyn Write, count: usize) -> io::Result<()> {
    writeln!(out, "define i32 @f(i32 %v0) {{")?;
    (0..count).try_for_each(|index| writeln!(out, "  %v{} = add i32 %v{index}, {index}", index + 1))?;
    writeln!(out, "  ret i32 %v{count}\n}}")
}

fn wide_switch(out: &mut dyn Write, count: usize) -> io::Result<()> {
    writeln!(out, "define i32 @f(i32 %x) {{\nentry:\n  switch i32 %x, label %join [")?;
    (0..count).try_for_each(|index| writeln!(out, "    i32 {index}, label %b{index}"))?;
    writeln!(out, "  ]")?;
    (0..count).try_for_each(|index| writeln!(out, "b{index}:\n  br label %join"))?;
    write!(out, "join:\n  %r = phi i32 [ 0, %entry ]")?;
    (0..count).try_for_each(|index| write!(out, ", [ {index}, %b{index} ]"))?;
    writeln!(out, "\n  ret i32 %r\n}}")
}

fn block_chain(out: &mut dyn Write, count: usize) -> io::Result<()> {
    writeln!(out, "define void @f(i1 %c) {{\n  br label %b0")?;
    (0..count)
        .try_for_each(|index| writeln!(out, "b{index}:\n  br i1 %c, label %b{}, label %b{}", index + 1, index / 2))?;
    writeln!(out, "b{count}:\n  ret void\n}}")
}

fn tiny_functions(out: &mut dyn Write, count: usize) -> io::Result<()> {
    (0..count).try_for_each(|index| {
        writeln!(
            out,
            "define dso_local i32 @f{index}(i32 %x) {{\n  %r = call i32 @f{}(i32 %x)\n  ret i32 %r\n}}",
            index / 2
        )
    })
}

fn accessed_variables(out: &mut dyn Write, count: usize) -> io::Result<()> {
    (0..count).try_for_each(|index| {
        writeln!(out, "@v{index} = internal global ptr @v{}", index / 2)?;
        writeln!(out, "define ptr @f{index}() {{\n  %r = load ptr, ptr @v{index}\n  ret ptr %r\n}}")
    })
}

fn heavily_used_value(out: &mut dyn Write, count: usize) -> io::Result<()> {
    writeln!(out, "define void @f(i32 %x) {{\n  %p = alloca {{ i8, i32 }}")?;
    (0..count).try_for_each(|_| writeln!(out, "  store i32 %x, ptr %p"))?;
    writeln!(out, "  ret void\n}}")
}

fn long_string(out: &mut dyn Write, count: usize) -> io::Result<()> {
    write!(out, "@s = constant [{count} x i8] c\"")?;
    (0..count / 50).try_for_each(|index| write!(out, "{index:49}\\0A"))?;
    writeln!(out, "\"")
}

fn metadata_chain(out: &mut dyn Write, count: usize) -> io::Result<()> {
    writeln!(out, "!chain = !{{!0}}")?;
    (0..count).try_for_each(|index| writeln!(out, "!{index} = !{{!{}}}", index + 1))?;
    writeln!(out, "!{count} = !{{}}")
}

fn generate(path: &Path, generator: Generator, count: usize) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    writeln!(out, "target triple = \"x86_64-unknown-linux-gnu\"")?;
    // `extract` requires a match for each of its globs.
    writeln!(out, "@variable = global i8 0\ndefine void @function() {{ ret void }}")?;
    generator(&mut out, count)?;
    out.flush()
}

fn print_row(case: &str, count: usize, work: &str, [small, large]: [Cost; 2]) {
    let (time, memory) = (large.seconds / small.seconds, large.peak_megabytes / small.peak_megabytes);
    println!(
        "| {count} {case} | {work} | {:.0} | {:.0} | {time:.1} | {memory:.1} |",
        large.seconds * 1e3,
        large.peak_megabytes
    );
}

/// Prints a row for each of `command_lines`. `inputs` are the smaller and the larger input, without their extensions.
fn time_commands(
    config: &Config,
    case: &str,
    count: usize,
    command_lines: &[&str],
    inputs: &[PathBuf; 2],
) -> Result<()> {
    for line in command_lines {
        let commands = inputs.each_ref().map(|input| {
            let mut command = command!(&config.irgraft, "--quiet");
            for word in line.split(' ') {
                match word.strip_prefix("IN.") {
                    Some(extension) => command.arg(input.with_extension(extension)),
                    None => command.arg(word.replace("PASSES", PASSES)),
                };
            }
            command
        });
        print_row(case, count, &format!("`{line}`"), compare(config.runs, commands, || ())?);
    }
    Ok(())
}

pub fn run(config: &Config, directory: &Path) -> Result<()> {
    let file = |size: &str, form: &str| config.scratch.path().join(size).with_extension(form);
    println!(
        "| input | work | ms | peak MB | time over that of a tenth | memory likewise |\n|---|---|--:|--:|--:|--:|"
    );
    for (case, count, generator) in CASES.into_iter().filter(|case| config.selects(case.0)) {
        for (size, count) in [("small", count / 10), ("large", count)] {
            generate(&file(size, "ll"), generator, count)?;
            crate::process::output(&mut command!(
                &config.irgraft,
                "convert",
                file(size, "ll"),
                "-o",
                file(size, "bc")
            ))?;
        }
        time_commands(config, case, count, &COMMANDS, &["small", "large"].map(|size| file(size, "ll")))?;
    }

    const FILES: (&str, usize) = ("small files", 5_000);
    if config.selects(FILES.0) {
        for (size, count) in [("small", FILES.1 / 10), ("large", FILES.1)] {
            fs::create_dir(file(size, ""))?;
            (0..count)
                .try_for_each(|index| generate(&file(size, "").join(format!("{index}.ll")), tiny_functions, 20))?;
        }
        let verify = |size| command!(&config.irgraft, "verify", "--quiet", file(size, ""));
        print_row(FILES.0, FILES.1, "`verify`", compare(config.runs, ["small", "large"].map(verify), || ())?);
    }

    const LINKED: &str = "linked copies of sqlite-O2g";
    if config.selects(LINKED) {
        for part in corpus::build(directory, |name| name == "sqlite-O2g")? {
            let whole = corpus::link_ten(&part)?;
            time_commands(config, LINKED, 10, &COMMANDS[..2], &[part.file("ll"), whole.file("ll")])?;
        }
    }
    Ok(())
}
