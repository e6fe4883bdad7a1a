//! Tests of the pass `trace` and of `irgraft report`.

use serde_json::Value;

use crate::support::{TestDirectory, repository_path};

/// A trace in format version 1, of `tests/profiling/sample.c`.
const SAMPLE: &str = "tests/profiling/sample.trace";

fn read_report(directory: &TestDirectory, args: &str) -> Value {
    let args = ["report", "--json"].into_iter().chain(args.split_whitespace());
    serde_json::from_str(&directory.irgraft(args).success().stdout).unwrap()
}

/// Returns `CALLS NAME` for each of `rows`, indented by its depth.
fn format_rows(rows: &Value) -> Vec<String> {
    let format_row = |row: &Value| {
        let indent = " ".repeat(row["depth"].as_u64().unwrap_or(0) as usize);
        format!("{indent}{} {}", row["calls"], row["name"].as_str().unwrap())
    };
    rows.as_array().unwrap().iter().map(format_row).collect()
}

/// Returns `CALLS NAME` for each function of the report with `args`, in the order of a table of `count-calls`.
pub fn read_calls(directory: &TestDirectory, args: &str) -> Vec<String> {
    format_rows(&read_report(directory, &format!("--sort calls {args}"))["functions"])
}

fn read_tree(directory: &TestDirectory, args: &str) -> Vec<String> {
    format_rows(&read_report(directory, &format!("--tree {args}"))["tree"])
}

fn copy_sample() -> (TestDirectory, Vec<u8>) {
    let (directory, bytes) = (TestDirectory::new(), std::fs::read(repository_path(SAMPLE)).unwrap());
    directory.write("sample.trace", &bytes);
    (directory, bytes)
}

#[test]
fn report_reads_and_merges_the_sample() {
    let (directory, _) = copy_sample();
    assert_eq!(read_calls(&directory, "sample.trace sample.trace --top 2"), ["354 fibonacci", "6 wait_milliseconds"]);
    assert_eq!(read_calls(&directory, "sample.trace --function run_*"), ["1 run_worker"]);
    assert_eq!(
        read_tree(&directory, "sample.trace --function run_worker --top 1"),
        ["1 run_worker", " 1 wait_milliseconds"]
    );

    let report = read_report(&directory, "sample.trace");
    let functions = report["functions"].as_array().unwrap();
    let find = |name: &str| functions.iter().find(|function| function["name"] == name).unwrap();
    let get_time = |name, key: &str| find(name)[key].as_u64().unwrap();
    assert_eq!(get_time("fibonacci", "total_ns"), get_time("fibonacci", "self_ns"));
    let self_times = functions.iter().map(|function| function["self_ns"].as_u64().unwrap());
    assert_eq!(self_times.sum::<u64>(), get_time("main", "total_ns") + get_time("run_worker", "total_ns"));
    assert_eq!(get_time("wait_milliseconds", "total_ns") / 10_000_000, 60);
    assert_eq!((&find("fibonacci")["file"], &find("fibonacci")["line"]), (&"sample.c".into(), &7.into()));
    assert_eq!(report["warnings"], Value::Array(Vec::new()));
}

#[test]
fn report_merges_count_tables_by_name_and_file() {
    let directory = TestDirectory::new();
    directory.write(
        "first",
        "       calls  function\n           5  init  (a.c)\n           2  init  (b.c)\n           1  f(int)\n",
    );
    directory
        .write("second", "\u{feff}       calls  function\r\n           9  f(int)\r\n           1  init  (b.c)\r\n");
    let expected =
        "       calls  function\n          10  f(int)\n           5  init  (a.c)\n           3  init  (b.c)\n";
    assert_eq!(directory.irgraft(["report", "first", "second"]).success().stdout, expected);
    assert_eq!(read_calls(&directory, "first second --function f"), ["10 f(int)"]);
    directory.irgraft(["report", "first", "--tree"]).failure(1, &["`first`", "no times"]);
    directory.write("third", "       calls  function\nmany  f\n");
    directory.irgraft(["report", "third"]).failure(1, &["`third`", "offset 23", "line 2"]);
}

#[test]
fn function_globs_match_qualified_names_in_count_tables() {
    let directory = TestDirectory::new();
    directory.write("table", "calls  function\n3  <app::Square>::area\n2  int app::get<int>(int)\n1  main\n");
    assert_eq!(
        read_calls(&directory, "table --function app::*"),
        ["3 <app::Square>::area", "2 int app::get<int>(int)"]
    );
}

#[test]
fn report_names_the_offset_of_damage_and_reads_a_truncated_file() {
    let (directory, bytes) = copy_sample();
    for (offset, value, words) in [(8, 9, ["offset 8", "version is 9"]), (128, 7, ["offset 128", "chunk kind 7"])] {
        let mut damaged = bytes.clone();
        damaged[offset] = value;
        directory.write("damaged", damaged).irgraft(["report", "damaged", "-o", "out.svg"]).failure(1, &words);
    }
    assert!(!directory.path("out.svg").exists());
    let outcome = directory.write("truncated", &bytes[..bytes.len() / 4]).irgraft(["report", "truncated"]).success();
    assert!(outcome.stdout.contains("main") && outcome.stderr.contains("is truncated at byte"), "{outcome:?}");
}

#[test]
fn trace_reader_never_panics_on_a_mutated_file() {
    let bytes = std::fs::read(repository_path(SAMPLE)).unwrap();
    let (mut random, mut error_count) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..1000 {
        let mut mutated = bytes[..random.usize(bytes.len() / 2..=bytes.len())].to_vec();
        for _ in 0..4 {
            let index = random.usize(..mutated.len().min(1024));
            mutated[index] = random.u8(..);
        }
        let mut profile = irgraft_profile::Profile::new(|symbol| symbol.escape_ascii().to_string(), true);
        let trace = irgraft_profile::Trace::open(std::io::Cursor::new(mutated));
        error_count += usize::from(trace.and_then(|mut trace| profile.add_trace(&mut trace, None, drop)).is_err());
    }
    assert!((1..1000).contains(&error_count), "{error_count}");
}

#[test]
fn report_writes_a_flame_graph_and_a_balanced_timeline() {
    use prost::encoding::{WireType, decode_key, decode_varint};

    /// Returns the value of each length-delimited `field` in `message`.
    fn find_fields(mut message: &[u8], field: u32) -> Vec<&[u8]> {
        let mut values = Vec::new();
        while !message.is_empty() {
            let ((number, wire_type), value) =
                (decode_key(&mut message).unwrap(), decode_varint(&mut message).unwrap());
            if wire_type == WireType::LengthDelimited {
                let bytes = message.split_off(..value as usize).unwrap();
                values.extend((number == field).then_some(bytes));
            }
        }
        values
    }

    let (directory, _) = copy_sample();
    directory.irgraft(["report", "sample.trace", "-o", "flame.svg"]).success();
    assert_eq!(directory.read("flame.svg").matches("<title>wait_milliseconds (").count(), 2);

    directory.irgraft(["report", "sample.trace", "-o", "timeline.pftrace"]).success();
    let timeline = std::fs::read(directory.path("timeline.pftrace")).unwrap();
    let events: Vec<_> = find_fields(&timeline, 1).into_iter().flat_map(|packet| find_fields(packet, 11)).collect();
    // The key of the field `type`, followed by `TYPE_SLICE_END`.
    let exit_count = events.iter().filter(|event| event.starts_with(&[9 << 3, 2])).count();
    assert_eq!((events.len(), exit_count), (2 * 182, 182));
    for output in ["empty.svg", "empty.pftrace"] {
        let args = ["report", "sample.trace", "--function", "absent", "-o", output];
        directory.irgraft(args).failure(1, &["`--function absent` matches no function"]);
    }
    directory.irgraft(["report", "sample.trace", "-o", "out.png"]).failure(2, &[".svg", ".pftrace"]);
}

#[test]
fn flame_graph_has_one_frame_for_a_name_that_is_a_prefix_of_another() {
    let (directory, bytes) = copy_sample();
    // `main` and `run_worker` are both outermost, and both have a callee.
    directory.write("renamed.trace", bstr::ByteSlice::replace(bytes.as_slice(), "run_worker", "main2_work"));
    directory.irgraft(["report", "renamed.trace", "-o", "flame.svg"]).success();
    let image = directory.read("flame.svg");
    assert_eq!(["<title>main (", "<title>main2_work ("].map(|title| image.matches(title).count()), [1, 1]);
}

#[cfg(target_os = "linux")]
mod programs {
    use super::{read_calls, read_report, read_tree};
    use crate::support::{TestDirectory, repository_path};
    use crate::traces::{drive, rows};

    /// Builds `tests/profiling/NAME` as `./app`, with `passes` and `flags`.
    fn build_program(name: &str, passes: &str, flags: &str) -> TestDirectory {
        let directory = TestDirectory::new();
        directory.write(name, std::fs::read(repository_path("tests/profiling").join(name)).unwrap());
        let command = if name.ends_with(".c") { "cc" } else { "c++" };
        drive(&directory, command, passes, &format!("{flags} {name} -o app")).success();
        directory
    }

    /// Runs `script`, which must succeed, with the output files `trace` and `counts`. Returns its standard error.
    fn run_script(directory: &TestDirectory, script: &str) -> String {
        directory.run("env", ["IRGRAFT_TRACE=trace", "IRGRAFT_COUNTS=counts", "sh", "-c", script]).success().stderr
    }

    #[test]
    #[ignore = "needs LLVM"]
    fn trace_counts_equal_count_calls_under_threads_and_signals() {
        let directory = build_program("signals.c", "count-calls,trace", "-O2");
        run_script(&directory, "./app");
        let calls = read_calls(&directory, "trace");
        assert_eq!(calls, rows(&directory.read("counts")));
        assert!(calls.iter().any(|row| row.ends_with(" handle_signal")), "{calls:?}");
    }

    #[test]
    #[ignore = "needs LLVM"]
    fn trace_closes_frames_that_exceptions_and_longjmp_skip() {
        let directory = build_program("unwinding.cpp", "trace<only=run_*;skip=*await_suspend*>", "-O2 -std=c++20");
        run_script(&directory, "./app");
        let mut tree = read_tree(&directory, "trace");
        tree.sort();
        let expected =
            [" 2 run_jump()", " 2 run_throw()", "1 run_coroutine()", "4 run_caller(void (*)())", "5 run_next()"];
        assert_eq!(tree, expected);
    }

    #[test]
    #[ignore = "needs LLVM"]
    fn trace_closes_frames_that_a_forked_child_skips() {
        let directory = build_program("forked_jump.c", "trace", "");
        run_script(&directory, "./app");
        let child_trace = directory.names().into_iter().find(|name| name.starts_with("trace.")).unwrap();
        let mut tree = read_tree(&directory, &child_trace);
        tree.sort();
        assert_eq!(tree, ["1 run_jump", "1 run_next"]);
    }

    #[test]
    #[ignore = "needs LLVM"]
    fn trace_survives_a_kill_an_exec_and_a_full_disk() {
        let directory = build_program("endings.c", "trace<min-instructions=1>", "");
        let expected = ["100000 run_leaf", "1 main"];
        for script in ["./app kill; test $? = 137", "./app exec"] {
            run_script(&directory, script);
            assert_eq!(read_calls(&directory, "trace"), expected, "{script}");
            assert!(read_report(&directory, "trace")["warnings"][0].as_str().unwrap().contains("has no end"));
        }
        let second_trace = directory.names().into_iter().find(|name| name.starts_with("trace.")).unwrap();
        assert_eq!(read_calls(&directory, &second_trace), expected);

        let stderr = run_script(&directory, "ulimit -f 100; ./app return");
        assert!(stderr.contains("the trace stops here"), "{stderr}");
        assert!(read_report(&directory, "trace")["warnings"][0].as_str().unwrap().contains("stopped early"));
    }
}
