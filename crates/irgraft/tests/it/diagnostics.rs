//! The structured diagnostics and the sources of `irgraft::Error`.

use std::error::Error as _;

use irgraft::{Input, Severity};

#[test]
fn verifier_diagnostic_has_ids_and_position() {
    let input = Input::from_bytes("sum.ll", b"define i32 @f() {\n  %sum = add i32 %sum, 1\n  ret i32 %sum\n}".to_vec());
    let module = input.parse().unwrap().module;
    let error = input.verify(&module, false).unwrap_err();
    let [diagnostic] = error.diagnostics() else { panic!("expected one diagnostic, found {error}") };
    let function = module.function(module.find_global("f").unwrap()).unwrap();
    assert_eq!((diagnostic.severity, &*diagnostic.message), (Severity::Error, "`%sum` uses its own result"));
    assert_eq!(diagnostic.global(), Some(function.id()));
    assert_eq!(diagnostic.inst(), function.insts(function.entry()).next());
    assert_eq!(diagnostic.location().unwrap(), "sum.ll:2:3");
}

#[test]
fn io_error_keeps_its_source() {
    let directory = tempfile::tempdir().unwrap();
    let Err(error) = irgraft::read(directory.path().join("missing.ll")) else { panic!("read a missing file") };
    assert_eq!(error.source().unwrap().downcast_ref::<std::io::Error>().unwrap().kind(), std::io::ErrorKind::NotFound);
}

#[test]
fn bitcode_error_keeps_its_source() {
    let Err(error) = Input::from_bytes("truncated.bc", b"BC\xc0\xde".to_vec()).parse() else { panic!("parsed") };
    assert_eq!(error.source().unwrap().to_string(), error.diagnostics()[0].message);
}
