//! `Builder`, which inserts instructions at one position.

use irgraft::ir::{self, FloatPredicate, IntPredicate, Opcode};
use pyo3::prelude::*;

use crate::Object;
use crate::arguments::{Operand, to_block, to_global, to_type, to_value};
use crate::errors::{Result, create_edit_error};
use crate::function::Function;
use crate::module::Module;
use crate::value::get_base;

/// Inserts instructions at one position, and adds debug locations, calling conventions and funclet bundles.
///
/// An operand is a `Value` or a number, which takes the type that the instruction requires. An argument of a call may
/// also be a `str` or `bytes`, which becomes a C string. A type is a `Type` or a string such as `"i32"`.
#[pyclass(module = "irgraft", frozen)]
pub struct Builder {
    module: Py<Module>,
    function: ir::Global,
    block: ir::Block,
    /// The instruction to insert before, or `None` to append to `block`.
    next: Option<ir::Inst>,
    location: Option<ir::Node>,
}

fn parse_keyword<T>(kind: &str, word: &str, parse: impl FnOnce(&[u8]) -> Option<T>) -> Result<T> {
    parse(word.as_bytes()).ok_or_else(|| create_edit_error(format!("unknown {kind} `{word}`")))
}

/// Converts two operands of the same type. A number takes the type of the other operand.
fn convert_pair(build: &ir::Builder<'_, '_>, left: &Object<'_>, right: &Object<'_>) -> Result<(ir::Value, Operand)> {
    let (left, right) = (Operand::from_object(left)?, Operand::from_object(right)?);
    let ty =
        if let Operand::Value(right) = right { Some(build.type_of(build.view().check_value(right)?)) } else { None };
    Ok((left.resolve(build, ty)?, right))
}

/// Converts a `value` that is written to `address`. A number must have the type of the object there.
fn convert_stored_value(build: &ir::Builder<'_, '_>, value: &Object<'_>, address: ir::Value) -> Result<ir::Value> {
    let ty = get_object_type(build, build.view().check_value(address)?);
    match Operand::from_object(value)? {
        Operand::Value(value) => Ok(value),
        number if ty.is_some() => Ok(number.resolve_constant(build, ty)?.into()),
        _ => Err(create_edit_error("the type of the stored number is unknown; use `Module.constant`")),
    }
}

impl Builder {
    /// Records the position of `builder`, which is in the module of the value `owner`.
    pub fn new<C>(owner: &Bound<'_, C>, builder: &ir::Builder<'_, '_>) -> Self {
        Self {
            module: get_base(owner).module.clone_ref(owner.py()),
            function: builder.id(),
            block: builder.block(),
            next: builder.insertion_point(),
            location: builder.debug_location(),
        }
    }

    fn insert<'py, V: Into<ir::Value>>(
        &self,
        py: Python<'py>,
        build: impl FnOnce(&mut ir::Builder<'_, '_>) -> Result<V>,
    ) -> Result<Object<'py>> {
        let value = Module::edit(self.module.bind(py), |module| {
            let mut function = module.edit(self.function)?;
            let builder = match self.next {
                Some(next) => function.before(next)?,
                None => function.at_end(self.block)?,
            };
            build(&mut builder.located(self.location))
        })?;
        Module::read(self.module.bind(py), |scope| scope.enter(self.function)?.wrap(value))
    }

    /// As `insert`, with the converted `arguments` of a call. Their C strings are erased if the call is rejected.
    fn insert_call<'py>(
        &self,
        py: Python<'py>,
        arguments: &[Object<'_>],
        build: impl FnOnce(&mut ir::Builder<'_, '_>, &[Operand]) -> Result<ir::Inst>,
    ) -> Result<Object<'py>> {
        let (handle, mut operands) = (self.module.bind(py), Vec::new());
        let first_new_index = Module::read(handle, |scope| Ok(scope.module.global_count()))?;
        let converted = Module::edit(handle, |module| {
            arguments
                .iter()
                .try_for_each(|argument| Operand::from_object_or_string(module, argument).map(|o| operands.push(o)))
        });
        converted.and_then(|()| self.insert(py, |builder| build(builder, &operands))).or_else(|error| {
            Module::edit(handle, |module| {
                let added: Vec<_> = module.globals().rev().take_while(|id| id.index() >= first_new_index).collect();
                Ok(module.erase_globals(&added)?)
            })?;
            Err(error)
        })
    }
}

macro_rules! builder_methods {
    ($($method:ident = $spelling:literal),*; $($methods:tt)*) => {
        #[pymethods]
        impl Builder {
            $(
                #[doc = concat!("Inserts `", $spelling, "`.")]
                fn $method<'py>(&self, left: &Object<'py>, right: &Object<'_>) -> Result<Object<'py>> {
                    self.binary($spelling, left, right)
                }
            )*
            $($methods)*
        }
    };
}

builder_methods! {
    add = "add", sub = "sub", mul = "mul", udiv = "udiv", sdiv = "sdiv", urem = "urem", srem = "srem", shl = "shl",
    lshr = "lshr", ashr = "ashr", and_ = "and", or_ = "or", xor = "xor", fadd = "fadd", fsub = "fsub", fmul = "fmul",
    fdiv = "fdiv", frem = "frem";

    /// Inserts the binary operation `opcode`, such as `"add"`.
    fn binary<'py>(&self, opcode: &str, left: &Object<'py>, right: &Object<'_>) -> Result<Object<'py>> {
        let opcode = parse_keyword("opcode", opcode, Opcode::from_spelling)?;
        self.insert(left.py(), |build| {
            let (left, right) = convert_pair(build, left, right)?;
            Ok(build.binary(opcode, left, right)?)
        })
    }

    /// Inserts the bitwise complement of `value`.
    fn not_<'py>(&self, value: &Object<'py>) -> Result<Object<'py>> {
        self.insert(value.py(), |build| Ok(build.not(to_value(value)?)?))
    }

    /// Inserts `fneg`.
    fn fneg<'py>(&self, value: &Object<'py>) -> Result<Object<'py>> {
        self.insert(value.py(), |build| Ok(build.fneg(to_value(value)?)?))
    }

    /// Inserts `icmp` with a `predicate` such as `"eq"` or `"slt"`.
    fn icmp<'py>(&self, predicate: &str, left: &Object<'py>, right: &Object<'_>) -> Result<Object<'py>> {
        let predicate = parse_keyword("integer predicate", predicate, IntPredicate::from_spelling)?;
        self.insert(left.py(), |build| convert_pair(build, left, right).and_then(|(l, r)| Ok(build.compare(predicate, l, r)?)))
    }

    /// Inserts `fcmp` with a `predicate` such as `"oeq"` or `"ult"`.
    fn fcmp<'py>(&self, predicate: &str, left: &Object<'py>, right: &Object<'_>) -> Result<Object<'py>> {
        let predicate = parse_keyword("floating-point predicate", predicate, FloatPredicate::from_spelling)?;
        self.insert(left.py(), |build| convert_pair(build, left, right).and_then(|(l, r)| Ok(build.compare(predicate, l, r)?)))
    }

    /// Inserts `select`.
    fn select<'py>(&self, condition: &Object<'py>, if_true: &Object<'_>, if_false: &Object<'_>) -> Result<Object<'py>> {
        self.insert(condition.py(), |build| {
            let (if_true, if_false) = convert_pair(build, if_true, if_false)?;
            Ok(build.select(to_value(condition)?, if_true, if_false)?)
        })
    }

    /// Inserts the cast `opcode`, such as `"zext"`, from `value` to `type`.
    fn cast<'py>(&self, opcode: &str, value: &Object<'py>, r#type: &Object<'_>) -> Result<Object<'py>> {
        let opcode = parse_keyword("opcode", opcode, Opcode::from_spelling)?;
        self.insert(value.py(), |build| Ok(build.cast(opcode, to_value(value)?, to_type(build, r#type)?)?))
    }

    /// Inserts `extractvalue`.
    fn extract_value<'py>(&self, aggregate: &Object<'py>, indices: Vec<u32>) -> Result<Object<'py>> {
        self.insert(aggregate.py(), |build| Ok(build.extract_value(to_value(aggregate)?, &indices)?))
    }

    /// Inserts `insertvalue`.
    fn insert_value<'py>(&self, aggregate: &Object<'py>, member: &Object<'_>, indices: Vec<u32>) -> Result<Object<'py>> {
        let member = Operand::from_object(member)?;
        self.insert(aggregate.py(), |build| Ok(build.insert_value(to_value(aggregate)?, member, &indices)?))
    }

    /// Inserts an `alloca` of one value of `type`.
    fn alloca<'py>(&self, r#type: &Object<'py>) -> Result<Object<'py>> {
        self.insert(r#type.py(), |build| Ok(build.alloca(to_type(build, r#type)?, 1)?))
    }

    /// Inserts a `load` of `type` from `address`.
    fn load<'py>(&self, r#type: &Object<'py>, address: &Object<'_>) -> Result<Object<'py>> {
        self.insert(r#type.py(), |build| Ok(build.load(to_type(build, r#type)?, to_value(address)?)?))
    }

    /// Inserts a `store` of `value` to `address`. A number needs an `alloca` or a global, whose type it takes.
    fn store<'py>(&self, value: &Object<'py>, address: &Object<'_>) -> Result<Object<'py>> {
        let address = to_value(address)?;
        self.insert(value.py(), |build| Ok(build.store(convert_stored_value(build, value, address)?, address)?))
    }

    /// Inserts `atomicrmw` with an `operation` such as `"add"`. A number takes its type as in `store`.
    #[pyo3(signature = (operation, address, value, ordering = "seq_cst"))]
    fn atomic_rmw<'py>(&self, operation: &str, address: &Object<'_>, value: &Object<'py>, ordering: &str) -> Result<Object<'py>> {
        let operation = parse_keyword("atomic operation", operation, ir::RmwOp::from_spelling)?;
        let ordering = parse_keyword("ordering", ordering, ir::Ordering::from_spelling)?;
        let address = to_value(address)?;
        self.insert(value.py(), |build| {
            let value = convert_stored_value(build, value, address)?;
            Ok(build.atomic_rmw(operation, address, value, ordering)?)
        })
    }

    /// Inserts a `getelementptr` that indexes the source element `type` at `base`.
    fn gep<'py>(&self, r#type: &Object<'py>, base: &Object<'_>, indices: Vec<Object<'_>>) -> Result<Object<'py>> {
        let indices = indices.iter().map(Operand::from_object).collect::<Result<Vec<_>>>()?;
        self.insert(r#type.py(), |build| Ok(build.gep(to_type(build, r#type)?, to_value(base)?, indices)?))
    }

    /// Inserts a call of `callee`. An indirect call needs the function type as `signature`.
    #[pyo3(signature = (callee, arguments = Vec::new(), signature = None))]
    fn call<'py>(&self, callee: &Object<'py>, arguments: Vec<Object<'_>>, signature: Option<&Object<'_>>) -> Result<Object<'py>> {
        let prototype = callee.cast::<Function>().ok().and_then(|function| function.get().prototype.get().copied());
        self.insert_call(callee.py(), &arguments, |build, operands| {
            let signature = signature.map(|signature| to_type(build, signature)).transpose()?;
            match signature.or(prototype) {
                Some(signature) => Ok(build.call(ir::Callee { signature, address: to_value(callee)? }, operands)?),
                None => Ok(build.call(to_global(build, callee)?, operands)?),
            }
        })
    }

    /// Inserts a call of the intrinsic `name`, such as `"ctpop"`, that returns `type`. Its overloads are inferred.
    fn intrinsic<'py>(&self, name: &str, r#type: &Object<'py>, arguments: Vec<Object<'_>>) -> Result<Object<'py>> {
        self.insert_call(r#type.py(), &arguments, |build, operands| Ok(build.intrinsic(name, &[], to_type(build, r#type)?, operands)?))
    }

    /// Inserts `ret`.
    #[pyo3(signature = (value = None))]
    fn ret<'py>(&self, py: Python<'py>, value: Option<&Object<'_>>) -> Result<Object<'py>> {
        let value = value.map(Operand::from_object).transpose()?;
        self.insert(py, |build| match value {
            Some(value) => Ok(build.ret(value)?),
            None => Ok(build.ret_void()?),
        })
    }

    /// Inserts an unconditional `br`.
    fn branch<'py>(&self, target: &Object<'py>) -> Result<Object<'py>> {
        self.insert(target.py(), |build| Ok(build.br(to_block(target)?)?))
    }

    /// Inserts a conditional `br`.
    fn branch_if<'py>(&self, condition: &Object<'py>, if_true: &Object<'_>, if_false: &Object<'_>) -> Result<Object<'py>> {
        self.insert(condition.py(), |build| Ok(build.cond_br(to_value(condition)?, to_block(if_true)?, to_block(if_false)?)?))
    }

    /// Inserts a `switch` without cases.
    fn switch<'py>(&self, condition: &Object<'py>, default: &Object<'_>) -> Result<Object<'py>> {
        self.insert(condition.py(), |build| Ok(build.switch(to_value(condition)?, to_block(default)?, &[])?))
    }

    /// Inserts `unreachable`.
    fn unreachable<'py>(&self, py: Python<'py>) -> Result<Object<'py>> {
        self.insert(py, |build| Ok(build.unreachable()?))
    }
}

/// Returns the type of the object at `address`, if that is a global or an `alloca`.
fn get_object_type(function: &ir::Editor<'_>, address: ir::Value) -> Option<ir::Type> {
    match address.as_inst().map(|inst| function.kind(inst)) {
        Some(ir::InstKind::Alloca { allocated, .. }) => Some(allocated),
        _ => address.as_global().map(|global| function.global(global).value_type()),
    }
}
