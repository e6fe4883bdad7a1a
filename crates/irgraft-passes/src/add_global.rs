//! `add-global`: one more variable.
//!
//! `add-global<name=a;type=i32;init=7>` adds `@a = global i32 7, align 4`.

use irgraft_ir::{Align, GlobalData, Linkage, Module, ThreadLocalMode};
use irgraft_text::Parse;

use crate::{OptionInfo, Options, Pass, PassError, PassInfo, Report};

const NAME: OptionInfo = OptionInfo::value("name", "SYMBOL", "the variable's name");
const TYPE: OptionInfo = OptionInfo::value("type", "TYPE", "its type, as IR writes it").or("i32");
const INIT: OptionInfo =
    OptionInfo::value("init", "CONSTANT", "its initializer, as IR writes it").or("zeroinitializer");
const LINKAGE: OptionInfo =
    OptionInfo::value("linkage", "NAME", "its linkage; weak lets every file of a program have it").or("external");
const CONSTANT: OptionInfo = OptionInfo::flag("constant", "make it read-only");
const THREAD_LOCAL: OptionInfo = OptionInfo::flag("thread-local", "give each thread its own");
const SECTION: OptionInfo = OptionInfo::value("section", "NAME", "the section to put it in");
const ALIGN: OptionInfo = OptionInfo::value("align", "BYTES", "its alignment, if not that of its type");

pub(crate) const INFO: PassInfo = PassInfo::with_options(
    "add-global",
    "add a global variable",
    &[NAME, TYPE, INIT, LINKAGE, CONSTANT, THREAD_LOCAL, SECTION, ALIGN],
    |options| Ok(Box::new(AddGlobal::new(options)?)),
);

struct AddGlobal {
    name: String,
    ty: String,
    init: String,
    linkage: Linkage,
    constant: bool,
    thread_local: bool,
    section: Option<String>,
    align: Option<Align>,
}

impl AddGlobal {
    fn new(options: &Options<'_>) -> Result<Self, PassError> {
        let name = options.require(NAME.name)?;
        if name.is_empty() || name.starts_with("llvm.") {
            return Err(format!("a variable cannot be called `{name}`").into());
        }
        // The other two are for declarations and for LLVM's own lists.
        let definable =
            Linkage::ALL.iter().filter(|linkage| !matches!(linkage, Linkage::ExternWeak | Linkage::Appending));
        let linkages: Vec<_> = definable.map(|&linkage| (linkage.spelling(), linkage)).collect();
        let align = |bytes: u64| Align::new(bytes).ok_or(format!("`align={bytes}` is not a power of two up to 2^32"));
        Ok(Self {
            name: name.into(),
            ty: options.require(TYPE.name)?.into(),
            init: options.require(INIT.name)?.into(),
            linkage: Options::choose(LINKAGE.name, options.require(LINKAGE.name)?, &linkages)?,
            constant: options.has(CONSTANT.name),
            thread_local: options.has(THREAD_LOCAL.name),
            section: options.get(SECTION.name).map(Into::into),
            align: options.parse(ALIGN.name)?.map(align).transpose()?,
        })
    }
}

impl Pass for AddGlobal {
    fn run(&self, module: &mut Module) -> Result<Report, PassError> {
        let ty = module.parse_type(&self.ty).map_err(|problem| format!("`type={}`: {problem}", self.ty))?;
        let layout =
            module.layout_of(ty).ok_or_else(|| format!("a variable cannot be a `{}`, which has no size", self.ty))?;
        let value = module.parse_const(ty, &self.init).map_err(|problem| format!("`init={}`: {problem}", self.init))?;
        if self.linkage == Linkage::Common && (self.constant || !module.is_zero(value)) {
            return Err("a `common` variable must be writable and start as zero".into());
        }
        let mut data = GlobalData::variable(module, &self.name, value);
        data.linkage = self.linkage;
        data.thread_local = self.thread_local.then_some(ThreadLocalMode::GeneralDynamic);
        data.section = self.section.as_ref().map(|section| module.intern_string(section));
        data.align = self.align.or(Some(layout.preferred_align));
        if let Some(variable) = data.as_variable_mut() {
            variable.constant = self.constant;
        }
        let global = module.add_global(data)?;
        Ok(Report::new(format!("added `{}`", module.describe_global(global))))
    }
}
