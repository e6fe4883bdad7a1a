//! Conversion between LLVM versions.
//!
//! A file in `tests/conversion/rules` is a sequence of cases. A case starts with `; CASE name: SOURCE to TARGET`, and
//! consists of IR and of these directives:
//!
//! - `; EXPECT text` and `; ABSENT text`: the output contains `text`, or does not, whatever the spacing;
//! - `; LOSS text` and `; REJECT text`: the complete list of losses or rejections, in order.

use std::ffi::OsStr;
use std::path::Path;

use irgraft::ir::{LlvmVersion, Module};
use irgraft::{Format, Input};

use crate::support::{TestDirectory, repository_path};

struct Case {
    name: String,
    source: LlvmVersion,
    target: LlvmVersion,
    text: String,
}

impl Case {
    fn directives(&self, keyword: &str) -> Vec<&str> {
        self.text.lines().filter_map(|line| line.strip_prefix("; ")?.strip_prefix(keyword)?.strip_prefix(' ')).collect()
    }

    fn convert(&self) -> Result<(Module, irgraft::ConversionReport), irgraft::ConversionError> {
        let input = Input::from_bytes(self.name.clone(), self.text.clone().into_bytes()).for_version(Some(self.source));
        let module = input.parse().unwrap_or_else(|error| panic!("{error}")).module;
        irgraft::convert(module, self.target)
    }

    /// Returns a description of each directive that does not hold.
    fn check(&self) -> Vec<String> {
        let compare = |keyword, actual: Vec<String>| {
            (actual != self.directives(keyword)).then(|| format!("{keyword}: {actual:#?}"))
        };
        let (module, report) = match self.convert() {
            Ok(converted) => converted,
            Err(error) => {
                return Vec::from_iter(compare("REJECT", error.rejections.iter().map(ToString::to_string).collect()));
            }
        };
        let text = String::from_utf8(Format::Text.to_bytes(&module).unwrap()).unwrap();
        let normalize = |text: &str| {
            let lines = text.lines().map(|line| line.split(" ; preds").next().unwrap());
            lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
        };
        let mut failures = Vec::from_iter(irgraft::verify(&module).err().map(|error| error.to_string()));
        failures.extend(compare("REJECT", Vec::new()));
        failures.extend(compare("LOSS", report.losses.iter().map(ToString::to_string).collect()));
        for (keyword, is_expected) in [("EXPECT", true), ("ABSENT", false)] {
            let unmet = self
                .directives(keyword)
                .into_iter()
                .filter(|part| normalize(&text).contains(&normalize(part)) != is_expected);
            failures.extend(unmet.map(|part| format!("{keyword} {part}\n{text}")));
        }
        for format in [Format::Text, Format::Bitcode] {
            let version = Input::from_bytes("output", format.to_bytes(&module).unwrap())
                .parse()
                .map(|parsed| parsed.module.features().version);
            failures.extend(
                (version.as_ref().ok() != Some(&self.target)).then(|| format!("{format:?} is read as {version:?}")),
            );
        }
        failures
    }
}

fn read_cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for entry in repository_path("tests/conversion/rules").read_dir().unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let mut sections = text.split("; CASE ");
        let prelude = sections.next().unwrap();
        for section in sections {
            let (header, body) = section.split_once('\n').unwrap();
            let (name, versions) = header.split_once(": ").unwrap();
            let (source, target) = versions.split_once(" to ").unwrap();
            let (source, target) = (source.parse().unwrap(), target.trim().parse().unwrap());
            cases.push(Case { name: name.into(), source, target, text: [prelude, body].concat() });
        }
    }
    assert!(!cases.is_empty());
    cases
}

#[test]
fn each_rule_gives_its_expected_output() {
    let describe =
        |case: &Case| case.check().into_iter().map(|failure| format!("{}: {failure}\n", case.name)).collect::<String>();
    let failures: String = read_cases().iter().map(describe).collect();
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn every_pair_of_versions_gives_valid_ir() {
    let versions = || (14..=23).filter_map(LlvmVersion::new);
    for case in read_cases() {
        let Ok((module, _)) = case.convert() else { continue };
        for (converted, _) in versions().filter_map(|version| irgraft::convert(module.clone(), version).ok()) {
            let version = converted.features().version;
            irgraft::verify(&converted).unwrap_or_else(|error| panic!("{} in LLVM {version}: {error}", case.name));
        }
    }
}

const HINTED: &str = "define i64 @main(i32 %x) {\n  %wide = zext nneg i32 %x to i64\n  ret i64 %wide\n}\n";

#[test]
fn each_command_converts_and_reports_losses() {
    let directory = TestDirectory::new();
    directory.write("in.ll", HINTED);
    let summary = "convert: converted LLVM 18 to 16, weakening 1 optimization hint or debug detail\n";
    for command in
        [&["convert"][..], &["link"], &["extract", "-f", "main"], &["rewrite", "-p", "count-calls<only=none>"]]
    {
        let run = |options: &[&str]| directory.irgraft([command, &["in.ll", "--to", "16"], options].concat()).success();
        let outcome = run(&[]);
        assert!(
            outcome.stdout.contains("zext i32") && outcome.stderr.ends_with(summary),
            "{command:?}: {}",
            outcome.stderr
        );
        assert!(run(&["--explain"]).stderr.ends_with("convert: 1 × flag `nneg`\n"));
        assert_eq!(run(&["-q"]).stderr, "");
    }
}

#[test]
fn rejection_writes_nothing() {
    let directory = TestDirectory::new();
    directory.write("in.ll", "define void @f() {\n  call void @llvm.reset.fpenv()\n  ret void\n}\n");
    let expected =
        ["in.ll: cannot convert LLVM 17 to 16", "in `@f`: the intrinsic `llvm.reset.fpenv` needs LLVM 17 or later"];
    directory.irgraft(["convert", "in.ll", "--to", "16", "-o", "out.ll"]).failure(1, &expected);
    directory.irgraft(["convert", "in.ll", "--to", "13"]).failure(2, &["14 to 23"]);
    assert_eq!(directory.names(), ["in.ll"]);
}

#[test]
fn constructs_that_the_target_would_not_read_are_rejected() {
    let ifunc = "@f = ifunc void (), ptr addrspace(1) @resolve
        define ptr addrspace(1) @resolve() addrspace(1) { ret ptr addrspace(1) null }";
    let vector = "declare void @f(<2 x target(\"llvm.test.vectorelement\")>)";
    for (module, version, reason) in [(ifunc, "15", "an ifunc outside address space 0"), (vector, "20", "LLVM 21")] {
        let directory = TestDirectory::new();
        directory.write("in.ll", module);
        directory.irgraft(["convert", "in.ll", "--llvm", "22", "--to", version]).failure(1, &[reason]);
    }
}

#[test]
fn link_converts_to_the_newest_input() {
    let directory = TestDirectory::new();
    directory.write("old.ll", "declare i64 @main(i32)\ndefine i64 @f(i32* %p) {\n %x = load i32, i32* %p\n %y = call i64 @main(i32 %x)\n ret i64 %y\n}");
    let text = directory.write("new.ll", HINTED).irgraft(["link", "old.ll", "new.ll"]).success().stdout;
    assert!(text.contains("load i32, ptr %p") && text.contains("zext nneg"), "{text}");
}

#[track_caller]
fn assert_llvm_accepts(directory: &TestDirectory, version: impl std::fmt::Display, file: &str) {
    let outcome = directory.run(format!("opt-{version}"), ["-passes=verify", "-disable-output", file]).success();
    assert_eq!(outcome.stderr, "", "{file}");
}

#[test]
#[ignore = "needs LLVM"]
fn llvm_accepts_the_output_of_each_rule() {
    let directory = TestDirectory::new();
    for case in read_cases() {
        let Ok((module, _)) = case.convert() else { continue };
        // The oldest installed version that is not older than the target.
        let Some(version) = [14, 19, 22].into_iter().find(|&version| case.target <= version) else { continue };
        let file = format!("{}.bc", case.name);
        assert_llvm_accepts(directory.write(&file, Format::Bitcode.to_bytes(&module).unwrap()), version, &file);
    }
}

/// Builds `inputs` with the clang of `version`, and returns what the program prints.
fn build_and_run(directory: &TestDirectory, version: u32, inputs: &[&OsStr]) -> String {
    let options = ["-w", "-lm", "-pthread", "-o", "program"].map(OsStr::new);
    directory.run(format!("clang++-{version}"), [inputs, &options].concat()).success();
    directory.run(directory.path("program"), [""; 0]).success().stdout
}

/// Converts `input` to `output` for LLVM `version`, and checks that this LLVM accepts it.
fn convert_file(directory: &TestDirectory, input: &Path, version: u32, output: &str) {
    directory
        .irgraft([
            "convert".as_ref(),
            input.as_os_str(),
            "--to".as_ref(),
            version.to_string().as_ref(),
            "-o".as_ref(),
            output.as_ref(),
        ])
        .success();
    assert_llvm_accepts(directory, version, output);
}

fn compile(directory: &TestDirectory, version: u32, source: &str, options: &[&str]) {
    let standard = if source.ends_with(".cpp") { "-std=c++20" } else { "-std=gnu2x" };
    let source = repository_path(source);
    directory
        .run(format!("clang-{version}"), [&[source.to_str().unwrap(), standard, "-w", "-c"], options].concat())
        .success();
}

#[test]
#[ignore = "needs LLVM"]
fn programs_behave_the_same_after_conversion() {
    let samples = [
        ("asm_goto.c", 22, 14, "-O0"),
        ("float_kinds.c", 22, 14, "-O2"),
        ("cxx_coroutines.cpp", 22, 14, "-O2"),
        ("cxx_exceptions.cpp", 22, 14, "-O0"),
        ("varargs_va_copy.c", 22, 19, "-O2"),
        ("wide_integers.c", 22, 19, "-O0"),
        ("cxx_virtual_multiple.cpp", 14, 22, "-O2"),
        ("wide_integers.c", 14, 22, "-O2"),
    ];
    for ((name, source, target, level), output) in samples.into_iter().zip(["out.ll", "out.bc"].into_iter().cycle()) {
        let directory = TestDirectory::new();
        compile(&directory, source, &format!("tests/programs/{name}"), &[level, "-g", "-emit-llvm", "-o", "in.bc"]);
        convert_file(&directory, "in.bc".as_ref(), target, output);
        let expected = build_and_run(&directory, source, &["in.bc".as_ref()]);
        assert_eq!(build_and_run(&directory, target, &[output.as_ref()]), expected, "{name} from {source} to {target}");
    }
}

#[test]
#[ignore = "needs LLVM"]
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn expansions_and_calling_conventions_match_native_code() {
    let (directory, operations) = (TestDirectory::new(), repository_path("tests/conversion/programs/operations.ll"));
    compile(&directory, 22, "tests/conversion/programs/operations.c", &["-o", "main.o"]);
    let expected = build_and_run(&directory, 22, &["main.o".as_ref(), operations.as_ref()]);
    for version in [14, 19] {
        convert_file(&directory, &operations, version, "out.ll");
        let actual = build_and_run(&directory, version, &["main.o", "out.ll", "-O1"].map(OsStr::new));
        assert_eq!(actual, expected, "LLVM {version}");
    }
}

#[test]
#[ignore = "needs LLVM and gdb"]
fn debugger_prints_variables_after_conversion() {
    let directory = TestDirectory::new();
    for level in ["-O0", "-O2"] {
        compile(&directory, 22, "tests/conversion/programs/variables.c", &[level, "-g", "-emit-llvm", "-o", "in.bc"]);
        convert_file(&directory, "in.bc".as_ref(), 14, "out.bc");
        build_and_run(&directory, 14, &["out.bc", level, "-Xclang", "-disable-llvm-passes"].map(OsStr::new));
        let commands = ["break inspect", "run", "up", "print origin", "print calls"]
            .into_iter()
            .flat_map(|command| ["-ex", command]);
        let printed = directory.run("gdb", ["-batch", "-nx", "program"].into_iter().chain(commands)).success().stdout;
        assert!(printed.contains("$1 = {x = 11, y = 2}\n$2 = 5"), "{level}: {printed}");
    }
}

#[test]
#[ignore = "needs LLVM"]
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn rust_and_c_link_and_run_in_older_versions() {
    let (directory, source) = (TestDirectory::new(), repository_path("tests/conversion/programs/wide.rs"));
    directory
        .run(
            "rustc",
            [source.to_str().unwrap(), "--edition=2024", "-Copt-level=1", "-g", "--emit=llvm-bc", "-Cprefer-dynamic"],
        )
        .success();
    compile(&directory, 14, "tests/conversion/programs/wide.c", &["-emit-llvm", "-o", "sum.bc"]);
    let library_directory = directory.run("rustc", ["--print", "target-libdir"]).success().stdout;
    let library_directory = Path::new(library_directory.trim());
    let mut libraries = library_directory.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let std = libraries
        .find(|path| path.extension() == Some("so".as_ref()) && path.to_string_lossy().contains("libstd"))
        .unwrap();
    let runtime_path = format!("-Wl,-rpath,{}", library_directory.display());
    for version in [14, 22] {
        directory.irgraft(["link", "wide.bc", "sum.bc", "--to", &version.to_string(), "-o", "out.bc"]).success();
        assert_llvm_accepts(&directory, version, "out.bc");
        let results = [5, 6, 7, 8, 9].map(|factor| (1_u128 << 125).checked_mul(factor));
        let expected = format!("{results:?} Record(1, {}, 2) {}\n", 1_u128 << 100, (1_u128 << 100) + 3);
        assert_eq!(
            build_and_run(&directory, version, &["out.bc".as_ref(), std.as_ref(), runtime_path.as_ref()]),
            expected
        );
    }
}

/// The order of nodes in a module that was read from bitcode depends on thread scheduling.
#[test]
fn relocated_imports_do_not_depend_on_the_order_of_nodes() {
    let convert = |node_order: [usize; 3]| {
        let mut text = String::from(
            "!llvm.dbg.cu = !{!0}\n!llvm.module.flags = !{!2}\n\
             !0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1)\n\
             !1 = !DIFile(filename: \"a.cpp\", directory: \"/\")\n\
             !2 = !{i32 2, !\"Debug Info Version\", i32 3}\n!3 = !DINamespace(name: \"n\", scope: null)\n",
        );
        for (index, number) in node_order.into_iter().enumerate() {
            text += &format!("define void @f{index}() !dbg !1{number} {{ ret void }}\n");
        }
        for number in 0..3 {
            let index = node_order.iter().position(|&other| other == number).unwrap();
            text += &format!(
                "!1{number} = distinct !DISubprogram(name: \"f{index}\", spFlags: DISPFlagDefinition, unit: !0, \
                 retainedNodes: !{{!DIImportedEntity(tag: DW_TAG_imported_module, scope: !1{number}, entity: !3)}})\n"
            );
        }
        let module = Input::from_bytes("a.ll", text.into_bytes()).for_version(LlvmVersion::new(22)).parse().unwrap();
        let (module, _) = irgraft::convert(module.module, LlvmVersion::new(16).unwrap()).unwrap();
        assert!(String::from_utf8(Format::Text.to_bytes(&module).unwrap()).unwrap().contains("imports: "));
        Format::Bitcode.to_bytes(&module).unwrap()
    };
    assert!(convert([0, 1, 2]) == convert([2, 0, 1]));
}
