use irgraft::prelude::*;

/// `module` as text, once it has verified.
#[track_caller]
pub fn text(module: &Module) -> String {
    let text = String::from_utf8(Format::Text.to_bytes(module).unwrap()).unwrap();
    irgraft::verify(module).unwrap_or_else(|diagnostics| panic!("{diagnostics}\n{text}"));
    text
}

/// Asserts that `module` verifies and contains `expected`, whatever the spacing and comments.
#[track_caller]
pub fn assert_contains_ir(module: &Module, expected: &str) {
    let words = |text: &str| {
        let lines = text.lines().map(|line| line.split(';').next().unwrap());
        lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    };
    let text = text(module);
    assert!(words(&text).contains(&words(expected)), "no `{expected}` in:\n{text}");
}

#[track_caller]
pub fn edit<'m>(module: &'m mut Module, name: &str) -> Editor<'m> {
    module.edit(module.find_global(name).unwrap()).unwrap()
}

#[track_caller]
pub fn insts<const N: usize>(function: &Editor<'_>, names: [&str; N]) -> [Inst; N] {
    names.map(|name| function.view().find_local(name).unwrap().as_inst().unwrap())
}

#[track_caller]
pub fn blocks<const N: usize>(function: &Editor<'_>, names: [&str; N]) -> [Block; N] {
    names.map(|name| function.view().find_local(name).unwrap().as_block().unwrap())
}
