//! Malformed and unexpected input.

use crate::{MANY_RECORDS, encode, parse};

fn read_error(bytes: &[u8]) -> String {
    irgraft_bitcode::read(bytes).err().expect("the file is rejected").to_string()
}

#[test]
fn truncated_file_is_rejected_with_offset() {
    let bytes = encode(&parse(MANY_RECORDS, 22));
    for len in 0..bytes.len() {
        assert!(read_error(&bytes[..len]).starts_with("at bit "), "truncated to {len} bytes");
    }
    assert!(read_error(&bytes[..200]).starts_with("at bit 1600, in the module block: the file is truncated"));
}

#[test]
fn corrupted_file_is_rejected_with_offset_or_is_writable() {
    let (bytes, mut random) = (encode(&parse(MANY_RECORDS, 22)), fastrand::Rng::with_seed(1));
    for _ in 0..2000 {
        let mut malformed = bytes.clone();
        malformed[random.usize(..bytes.len())] ^= 1 << random.u8(..8);
        match irgraft_bitcode::read(&malformed) {
            Ok(parsed) => _ = irgraft_bitcode::write(&parsed.module, &mut Vec::new()),
            Err(error) => assert!(error.bit_offset().is_some(), "{error}"),
        }
    }
}

#[test]
fn every_module_of_a_concatenation_is_found() {
    let bytes = encode(&parse("@a = global i8 0", 22));
    let second = encode(&parse("@b = global i8 0", 22));
    let wrapped = encode(&parse("target triple = \"arm64-apple-macosx14\"\n@b = global i8 0", 22));
    for between in [&second[4..], &second, &[&[0; 3], &second[..]].concat(), &wrapped] {
        let both = [&bytes, between].concat();
        assert!(read_error(&both).contains("contains 2 modules"));
        let modules = irgraft_bitcode::find_modules(&both).unwrap().into_iter();
        let names: Vec<_> = modules.map(|module| crate::print(&module.read().unwrap().module)).collect();
        assert!(names[0].contains("@a = ") && names[1].contains("@b = "), "{names:?}");
    }
}

#[test]
fn padding_after_the_module_is_ignored() {
    let bytes = encode(&parse("@a = global i8 0", 22));
    assert_eq!(encode(&crate::decode(&[&bytes[..], &[0; 11]].concat())), bytes);
}

#[test]
fn field_from_later_version_is_rejected() {
    let mut module = parse("!n = !{!0}\n!0 = !DIBasicType(dataSize: 7)", 22);
    let older = irgraft_ir::VersionFeatures::from_version(irgraft_ir::LlvmVersion::nearest(20));
    irgraft_ir::raw::set_features(&mut module, older);
    let error = irgraft_bitcode::write(&module, &mut Vec::new()).unwrap_err();
    assert_eq!(error.to_string(), "in the bitcode of LLVM 20, a `DIBasicType` has no `dataSize`");
}
