//! `announce`: each function prints a message when it is entered.
//!
//! ```llvm
//! define i32 @main() {                 define i32 @main() {
//!   ret i32 0                    =>      call void @irgraft.announce(i32 0, i32 60)
//! }                                      ret i32 0
//!                                      }
//! ```
//!
//! All the messages of a module are one constant, and each call passes the offset and length of its own.
//! The run time is `runtime/src/announce.c`.

use irgraft_ir::{Callee, Function, Global, IntoCallee, Module, Type};

use crate::instrument::{self, Effects, GuardFlag, Library, LoaderGate, Platform, Runtime, Targets};
use crate::{OptionInfo, Options, Pass, PassError, PassInfo, Report, Selection, demangle, pluralize};

const FORMAT: OptionInfo =
    OptionInfo::value("format", "TEXT", "what to print, with {name}, {demangled}, {argc}, {file} and {line}")
        .or(r"(irgraft) Hello from: {name}\n(irgraft) number of arguments: {argc}");
const STREAM: OptionInfo =
    OptionInfo::value("stream", "NAME", "stderr, or stdout to keep in step with the program's own output").or("stderr");

pub(crate) const INFO: PassInfo = PassInfo::with_options(
    "announce",
    "make each function print its name and number of arguments when it is entered",
    &[FORMAT, STREAM, Selection::ONLY, Selection::SKIP],
    |options| Ok(Box::new(Announce::new(options)?)),
);

/// The offset and the length of a message.
const PRINTER_PARAMS: &[Type] = &[Type::I32; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stream {
    Output,
    Error,
}

#[derive(Clone, Copy)]
enum Field {
    Name,
    Demangled,
    ArgumentCount,
    File,
    Line,
}

const FIELDS: &[(&str, Field)] = &[
    ("{name}", Field::Name),
    ("{demangled}", Field::Demangled),
    ("{argc}", Field::ArgumentCount),
    ("{file}", Field::File),
    ("{line}", Field::Line),
];

/// A parsed `format`: literal texts, each with the field that follows it.
struct Format(Vec<(String, Option<Field>)>);

impl Format {
    fn parse(mut rest: &str) -> Result<Self, PassError> {
        const ESCAPES: [(&str, char); 5] = [("{{", '{'), ("}}", '}'), (r"\n", '\n'), (r"\t", '\t'), (r"\\", '\\')];
        let (mut pieces, mut text) = (Vec::new(), String::new());
        while let Some(first) = rest.chars().next() {
            let mut length = first.len_utf8();
            if let Some(&(escape, character)) = ESCAPES.iter().find(|escape| rest.starts_with(escape.0)) {
                text.push(character);
                length = escape.len();
            } else if first == '{' {
                length =
                    1 + rest.find('}').ok_or("a `{` in `format` is never closed; write `{{` for the brace itself")?;
                let field = Options::choose("a field of format", &rest[..length], FIELDS)?;
                pieces.push((std::mem::take(&mut text), Some(field)));
            } else {
                text.push(first);
            }
            rest = &rest[length..];
        }
        if !text.ends_with('\n') {
            text.push('\n');
        }
        pieces.push((text, None));
        Ok(Self(pieces))
    }

    fn format_message(&self, function: Function<'_>, name: &[u8], module_file: &[u8]) -> Vec<u8> {
        let mut message = Vec::with_capacity(name.len() + 64);
        let location = || instrument::find_source_location(function, None, module_file);
        for (text, field) in &self.0 {
            message.extend_from_slice(text.as_bytes());
            match field {
                Some(Field::Name) => message.extend_from_slice(name),
                Some(Field::Demangled) => message.extend_from_slice(&demangle(name)),
                Some(Field::ArgumentCount) => {
                    message.extend(itoa::Buffer::new().format(function.params().len()).bytes())
                }
                Some(Field::File) => message.extend_from_slice(location().0),
                Some(Field::Line) => message.extend(itoa::Buffer::new().format(location().1).bytes()),
                None => {}
            }
        }
        message
    }
}

struct Announce {
    format: Format,
    stream: Stream,
    selection: Selection,
    /// The values of all options, which identify a repeated application.
    settings: String,
}

impl Announce {
    fn new(options: &Options<'_>) -> Result<Self, PassError> {
        let streams = [("stderr", Stream::Error), ("stdout", Stream::Output)];
        let settings = INFO
            .options
            .iter()
            .flat_map(|option| options.values(option.name).map(|value| format!("{}={value};", option.name)));
        Ok(Self {
            settings: settings.collect(),
            format: Format::parse(options.require(FORMAT.name)?)?,
            stream: Options::choose(STREAM.name, options.require(STREAM.name)?, &streams)?,
            selection: Selection::from_options(options)?,
        })
    }

    /// Adds what call sites call to print a part of `text`.
    ///
    /// Whatever enters the C library is guarded, since that may call the program's own functions.
    fn add_printer(&self, module: &mut Module, runtime: &Runtime, text: Global) -> Result<LoaderGate, PassError> {
        let platform = Platform::from_module(module);
        let (print, flush) = if self.stream == Stream::Output {
            let [print, flush] = runtime.import(module, ["print_to_output", "flush_output"])?;
            let mut flush = flush.into_callee(module)?;
            if platform.has_system_calls() {
                flush = LoaderGate::guarded(module, GuardFlag::Announce, flush, &[])?.callee_in(print);
            }
            (print, Some(flush))
        } else if platform.has_posix() {
            let [print, load, unload] = runtime.import(module, ["print_to_error", "load", "unload"])?;
            instrument::add_early_constructor(module, load)?;
            instrument::add_late_destructor(module, unload)?;
            (print, None)
        } else {
            (runtime.import(module, ["print_to_error"])?[0], None)
        };
        let printer = add_slice_printer(module, text, print, flush)?;
        match platform.has_system_calls() {
            true => Ok(LoaderGate::open(printer)),
            false => LoaderGate::guarded(module, GuardFlag::Announce, printer, PRINTER_PARAMS),
        }
    }
}

/// Adds a function that calls `flush`, and then `print` with the slice of `text` at an offset and a length.
fn add_slice_printer(
    module: &mut Module,
    text: Global,
    print: Global,
    flush: Option<Callee>,
) -> Result<Callee, PassError> {
    let size_type = module.signature(module.global(print).value_type()).expect("`print` is a function").params[1];
    let mut printer = instrument::add_helper(module, "irgraft.announce", PRINTER_PARAMS)?;
    let params: Vec<_> = printer.params().collect();
    let mut code = printer.at_entry();
    flush.map(|flush| code.call(flush, ())).transpose()?;
    let start = code.gep(Type::I8, text, [params[0]])?;
    let length = code.convert(params[1], size_type)?;
    code.call(print, (start, length))?;
    code.ret_void()?;
    Ok(printer.id().into_callee(&printer)?)
}

impl Pass for Announce {
    fn run(&self, module: &mut Module) -> Result<Report, PassError> {
        let targets = Targets::new(module, &self.selection, None);
        if !targets.is_empty() {
            let runtime = Runtime::require(module, Library::Announce, "`inject<call=HOOK;args=name;unguarded>`")?;
            instrument::mark_as_rewritten(module, INFO.name, &self.settings)?;
            let file = instrument::module_file(module);
            let messages =
                targets.map(module, |function| self.format.format_message(function, &targets.name(function), file));
            let (text, offsets) = instrument::add_text(module, "irgraft.messages", &messages)?;
            let gate = self.add_printer(module, &runtime, text)?;
            targets.instrument(module, Effects::Known, |function, index| {
                let printer = gate.callee_in(function.id());
                function.at_entry().call(printer, [offsets[index], offsets[index + 1] - offsets[index]]).map(drop)
            })?;
        }
        let summary = format!("instrumented {}", pluralize(targets.len(), "function"));
        Ok(targets.report(summary))
    }
}
