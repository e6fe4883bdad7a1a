//! Tests of `Cli`, which runs commands inside another program.

use irgraft::passes::Registry;
use irgraft_cli::Cli;

use crate::support::TestDirectory;

#[test]
fn commands_run_repeatedly_in_one_process() {
    let (cli, directory) = (Cli::new(Registry::built_in()), TestDirectory::new());
    directory.write("in.ll", "define void @f() {\n  ret void\n}\n");
    let [input, output] = ["in.ll", "out.ll"].map(|name| directory.path(name).display().to_string());
    for (jobs, pass, expected) in [("-j1", "announce", "Hello from"), ("-j2", "add-param", "%context")] {
        assert_eq!(cli.run(["irgraft", "-q", jobs, "rewrite", &input, "-p", pass, "-o", &output]), 0);
        assert!(directory.read("out.ll").contains(expected), "{pass}");
    }
    assert_eq!(cli.run(["irgraft", "verify", &format!("{input}.absent")]), 1);
    assert_eq!(cli.run(["irgraft", "verify", "--no-such-option"]), 2);
}

#[test]
#[cfg(unix)]
fn wrap_scripts_run_the_self_command() {
    let (cli, directory) = (Cli::new(Registry::built_in()).with_self_command(["echo", "host"]), TestDirectory::new());
    let tools = directory.path("tools").display().to_string();
    assert_eq!(cli.run(["irgraft", "wrap", "--clang", "/bin/sh", "-p", "announce", &tools]), 0);
    assert_eq!(directory.run("tools/cc", ["a.c"]).success().stdout, "host cc --clang /bin/sh -p announce -- a.c\n");
}
