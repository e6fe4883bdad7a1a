//! `inject`: a call to the user's hook, or an instruction, at each site of some kinds.
//!
//! ```llvm
//! define void @f() {                 define void @f() {
//!   ret void                   =>      call void @irgraft.guarded(ptr @.irgraft.str)   ; calls the hook
//! }                                    ret void
//!                                    }
//! ```

mod accesses;
mod addresses;
mod arguments;
mod hook_calls;
mod lanes;
mod sites;
mod values;

use irgraft_ir::{AttrIndex, AttrKind, Callee, InlineAsm, IntoCallee, Module, StringId, Type};

use self::arguments::Argument;
use self::hook_calls::HookCalls;
use self::sites::SiteKind;
use crate::instrument::{self, Effects, LoaderGate, Targets};
use crate::{OptionInfo, Options, Pass, PassError, PassInfo, Report, Selection, pluralize};

const CALL: OptionInfo = OptionInfo::value("call", "HOOK", "the function to call");
const ASM: OptionInfo = OptionInfo::value("asm", "TEXT", "assembly to insert instead of a call");
const AT: OptionInfo =
    OptionInfo::value("at", "SITES", "entry, exit, block, call, load or store, joined by +").or("entry");
const ARGS: OptionInfo = OptionInfo::value(
    "args",
    "LIST",
    "name, demangled, argc, function, file, line, id, address, size, callee, value, return, argN, context or integers, joined by +",
);
const UNGUARDED: OptionInfo = OptionInfo::flag("unguarded", "call the hook even from code that it calls itself");

pub(crate) const INFO: PassInfo = PassInfo::with_options(
    "inject",
    "call your own function, or insert an instruction, at entries, exits, blocks, calls, loads or stores",
    &[CALL, ASM, AT, ARGS, UNGUARDED, Selection::ONLY, Selection::SKIP],
    |options| Ok(Box::new(Inject::new(options)?)),
);

enum Action {
    Call { hook: String, guarded: bool },
    Assembly(String),
}

struct Inject {
    action: Action,
    kinds: Vec<SiteKind>,
    arguments: Vec<Argument>,
    selection: Selection,
}

impl Inject {
    fn new(options: &Options<'_>) -> Result<Self, PassError> {
        let action = match (options.get(CALL.name), options.get(ASM.name)) {
            (Some(""), None) => return Err("`call` needs the name of a function".into()),
            (Some(hook), None) => Action::Call { hook: hook.into(), guarded: !options.has(UNGUARDED.name) },
            (None, Some(_)) if options.has(ARGS.name) => return Err("`asm` takes no `args`".into()),
            (None, Some(text)) => Action::Assembly(text.into()),
            _ => return Err("one of `call=HOOK` and `asm=TEXT` is required, and not both".into()),
        };
        let arguments = options.get(ARGS.name).unwrap_or_default().split_terminator('+');
        let kinds =
            options.require(AT.name)?.split('+').map(|word| Options::choose(AT.name, word.trim(), SiteKind::NAMES));
        Ok(Self {
            action,
            kinds: kinds.collect::<Result<_, _>>()?,
            arguments: arguments.map(|word| Argument::parse(word.trim())).collect::<Result<_, _>>()?,
            selection: Selection::from_options(options)?,
        })
    }

    fn hook(&self) -> Option<&str> {
        if let Action::Call { hook, .. } = &self.action { Some(hook) } else { None }
    }

    /// Declares the hook `name`, with the type that the module gives it or else with the types of the arguments.
    fn declare_hook(&self, module: &mut Module, name: &str) -> Result<Callee, PassError> {
        let known = module.find_global(name);
        let own = known.and_then(|known| known.into_callee(module).ok());
        // A declaration with no prototype says nothing about the parameters.
        let parts = own
            .and_then(|own| module.signature(own.signature))
            .filter(|parts| !(parts.variadic && parts.params.is_empty()));
        if let Some((own, parts)) = own.zip(parts) {
            let is_scalar = |&ty: &Type| module.int_bits(ty).or(module.address_space(ty)).is_some();
            let count = self.arguments.len();
            if parts.params.len() > count
                || (parts.params.len() < count && !parts.variadic)
                || !parts.params.iter().all(is_scalar)
            {
                let (ty, given) = (module.display_type(own.signature), pluralize(count, "argument"));
                return Err(format!("`args` gives {given}, all integers or pointers, but `{name}` is a `{ty}`").into());
            }
            return Ok(own);
        }
        let params: Vec<_> = self.arguments.iter().map(|argument| argument.ty(module)).collect();
        let hook = module.declare_function(name, module.function_type(Type::VOID, &params))?;
        if let Some(added) = hook.address.as_global().filter(|_| known.is_none()) {
            let attributes = module.with_attr(Default::default(), AttrIndex::Function, AttrKind::NoUnwind);
            module
                .global_mut(added)
                .as_function_mut()
                .into_iter()
                .for_each(|function| function.attributes = attributes);
        }
        Ok(hook)
    }

    /// What sites call.
    fn add_callee(&self, module: &mut Module) -> Result<LoaderGate, PassError> {
        match &self.action {
            Action::Call { hook, guarded } => {
                let hook = self.declare_hook(module, hook)?;
                let params = arguments::parameter_types(module, hook, &self.arguments);
                match guarded {
                    true => LoaderGate::guarded(module, instrument::GuardFlag::Hook, hook, &params),
                    false => Ok(LoaderGate::for_resolvers(module, hook, &params)?),
                }
            }
            Action::Assembly(text) => {
                let assembly = InlineAsm {
                    signature: module.function_type(Type::VOID, &[]),
                    text: module.intern_string(text.replace('$', "$$")),
                    constraints: StringId::EMPTY,
                    side_effect: true,
                    align_stack: false,
                    intel_dialect: false,
                    unwind: false,
                };
                Ok(LoaderGate::open(assembly.into_callee(module)?))
            }
        }
    }

    fn effects(&self) -> Effects {
        match self.action {
            Action::Assembly(_) => Effects::Known,
            Action::Call { .. } if self.arguments.iter().any(|argument| argument.exposes_pointers()) => {
                Effects::UnknownWithPointers
            }
            Action::Call { .. } => Effects::Unknown,
        }
    }
}

impl Pass for Inject {
    fn run(&self, module: &mut Module) -> Result<Report, PassError> {
        let targets = Targets::new(module, &self.selection, self.hook());
        let plans = sites::plan_sites(module, &targets, &self.kinds, self.hook())?;
        let site_count = plans.iter().map(|plan| plan.sites.len()).sum();
        if site_count > 0 {
            let calls = HookCalls::new(module, &self.arguments, &targets, &plans)?;
            let gate = self.add_callee(module)?;
            targets.instrument(module, self.effects(), |function, index| {
                calls.insert(function, index, gate.callee_in(function.id()))
            })?;
        }
        let mut notes = Vec::new();
        for (&id, plan) in targets.ids().iter().zip(&plans) {
            if plan.skipped_count > 0 {
                let (sites, name) = (pluralize(plan.skipped_count, "site"), module.describe_global(id));
                notes.push(format!("skipped {sites} of `{name}`, in blocks that several funclets share"));
            }
            if plan.exits.misses_exceptions {
                let name = module.describe_global(id);
                notes.push(format!(
                    "skipped the exits of `{name}` by exception: its personality is not known to run cleanups"
                ));
            }
        }
        let function_count = plans.iter().filter(|plan| !plan.sites.is_empty()).count();
        let summary =
            format!("instrumented {} in {}", pluralize(site_count, "site"), pluralize(function_count, "function"));
        Ok(Report { notes, ..targets.report(summary) })
    }
}
