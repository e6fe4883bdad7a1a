//! Passes that are created at run time, and the errors and warnings of pipelines.

use std::error::Error;
use std::num::ParseIntError;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use irgraft::passes::{OptionInfo, Pass, PassFactory, Pipeline, Registry, StepError};
use irgraft::prelude::*;

fn parse_function(name: &str) -> Module {
    irgraft::parse(format!("define void @{name}() {{ ret void }}").as_str()).unwrap()
}

struct Summarize(String);

impl Pass for Summarize {
    fn run(&self, _: &mut Module) -> Result<Report, PassError> {
        Ok(Report::new(&self.0))
    }
}

#[test]
fn closure_keeps_its_state_and_replaces_a_pass_of_the_same_name() {
    let run_count = Arc::new(AtomicUsize::new(0));
    let captured = Arc::clone(&run_count);
    let mut registry = Registry::built_in();
    let run = move |_: &mut Module| Ok(Report::new(captured.fetch_add(1, Ordering::Relaxed).to_string()));
    registry.register(PassFactory::new(String::from("announce"), "", run)).unwrap();
    assert_eq!(registry.iter().len(), Registry::built_in().iter().len());

    let reports = registry.parse(["announce", "announce"]).unwrap().run(&mut parse_function("f")).unwrap();
    assert_eq!(reports, [Report::new("0"), Report::new("1")]);
    assert_eq!(run_count.load(Ordering::Relaxed), 2);
}

#[test]
fn options_are_declared_at_run_time() {
    let (key, default) = (String::from("greeting"), String::from("hello"));
    let options = [OptionInfo::value(&key, "TEXT", "").or(&default)];
    let factory = PassFactory::with_options("greet", "", &options, |options| {
        Ok(Box::new(Summarize(options.require("greeting")?.into())))
    });
    let mut registry = Registry::default();
    registry.register(factory).unwrap();
    let reports = registry.parse(["greet,greet<greeting=hi>"]).unwrap().run(&mut parse_function("f")).unwrap();
    assert_eq!(reports, [Report::new("hello"), Report::new("hi")]);
    assert!(registry.parse(["greet<greting=hi>"]).err().unwrap().to_string().contains("did you mean `greeting`?"));
}

#[test]
fn register_rejects_names_that_a_pass_list_cannot_express() {
    for name in ["", "a,b", "a<b>", " a"] {
        let error = Registry::default().register(PassFactory::new(name, "", |_| Ok(Report::default()))).unwrap_err();
        assert!(error.to_string().starts_with(&format!("invalid pass name `{name}`")), "{error}");
    }
}

#[test]
fn errors_keep_their_source() {
    let create_error = || PassError::from("x".parse::<u8>().unwrap_err());
    let mut registry = Registry::default();
    registry.register(PassFactory::new("run", "", move |_| Err(create_error()))).unwrap();
    registry.register(PassFactory::with_options("configure", "", &[], move |_| Err(create_error()))).unwrap();

    let error = registry.parse(["run"]).unwrap().run(&mut parse_function("f")).unwrap_err();
    assert_eq!(error.to_string(), "run: invalid digit found in string");
    assert_eq!(error.downcast_ref::<StepError>().unwrap().pass_name, "run");
    assert!(error.source().unwrap().is::<ParseIntError>());
    assert!(registry.parse(["configure"]).err().unwrap().source().unwrap().is::<ParseIntError>());
}

#[test]
fn warnings_name_the_globs_that_matched_in_no_module() {
    let pipeline = Pipeline::parse("inject<asm=nop;only=first;only=second;only=third;skip=fourth>").unwrap();
    for name in ["first", "second"] {
        pipeline.run(&mut parse_function(name)).unwrap();
    }
    assert_eq!(pipeline.warnings(), ["inject: `only=third` matches no function"]);
}
