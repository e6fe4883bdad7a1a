"""Passes that are written in Python, and the command line that runs them."""

import inspect
import signal
import sys
import types
import typing
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, TypeVar, overload

from irgraft._native import Module, run_cli

PassFunction = TypeVar("PassFunction", bound=Callable[..., str | None])


def select_choice(choices: Sequence[object], text: str) -> object:
    """Returns the member of `choices` that is written as `text`."""
    for choice in choices:
        if str(choice) == text:
            return choice
    raise ValueError(f"expected one of {', '.join(f'`{choice}`' for choice in choices)}, found `{text}`")


@dataclass(frozen=True)
class Option:
    """An option of a pass, derived from one parameter of its function."""

    parameter: str
    value_type: Callable[[str], object]
    repeats: bool
    default: object

    @classmethod
    def from_parameter(cls, parameter: inspect.Parameter) -> "Option":
        """Takes the type from the annotation, or else from the default value."""
        value_type: Any = parameter.annotation
        if value_type in (parameter.empty, Any):
            value_type = str if parameter.default in (parameter.empty, None) else type(parameter.default)
        if typing.get_origin(value_type) in (types.UnionType, typing.Union):
            value_type = next(member for member in typing.get_args(value_type) if member is not types.NoneType)
        repeats = (typing.get_origin(value_type) or value_type) in (list, tuple, Sequence)
        if repeats:
            value_type = next(iter(typing.get_args(value_type)), str)
        if typing.get_origin(value_type) is typing.Literal:
            value_type = partial(select_choice, typing.get_args(value_type))
        elif (typing.get_origin(value_type) or value_type) in (set, frozenset, dict):
            raise TypeError(f"the option `{parameter.name}` has the type `{value_type}`; a repeated option is a `list`")
        return cls(parameter.name, value_type, repeats, parameter.default)

    @property
    def name(self) -> str:
        """The name in a pass list."""
        return ("no-" if self.is_negated else "") + self.parameter.replace("_", "-")

    @property
    def is_negated(self) -> bool:
        """Whether the option is a flag that turns its parameter off."""
        return self.value_type is bool and self.default is True

    @property
    def placeholder(self) -> str | None:
        """The name of the value in the help text, or `None` for a flag."""
        return None if self.value_type is bool else self.parameter.upper()

    @property
    def is_required(self) -> bool:
        """Whether a pass list must give the option."""
        return self.default is inspect.Parameter.empty

    @property
    def about(self) -> str:
        """The help text."""
        if self.is_negated:
            return f"sets `{self.parameter}` to False"
        return "required" if self.is_required else f"default: {self.default!r}"

    def convert_values(self, values: list[str]) -> object:
        """Converts the `values` of a pass list to the argument of the function."""
        if self.value_type is bool:
            return not self.is_negated
        try:
            converted = [self.value_type(value) for value in values]
        except ValueError as error:
            raise ValueError(f"invalid value for `{self.name}`: {error}") from error
        return converted if self.repeats else converted[-1]


@dataclass(frozen=True)
class PassDefinition:
    """A registered pass."""

    name: str
    about: str
    after_optimization: bool
    options: list[Option]
    function: Callable[..., str | None]

    def configure(self, settings: list[tuple[str, list[str]]]) -> Callable[[Module], str | None]:
        """Binds the options that a pass list gives, as pairs of a name and its values."""
        values = dict(settings)
        for option in self.options:
            if option.is_required and option.name not in values:
                raise ValueError(f"the option `{option.name}` is required")
        given = [option for option in self.options if option.name in values]
        arguments = {option.parameter: option.convert_values(values[option.name]) for option in given}
        return partial(self.function, **arguments)


_definitions: dict[str, PassDefinition] = {}


def get_definitions() -> list[PassDefinition]:
    """Returns the registered passes."""
    return list(_definitions.values())


@overload
def register_pass(function: PassFunction, /) -> PassFunction: ...
@overload
def register_pass(
    function: None = None, /, *, name: str | None = None, after_optimization: bool = False
) -> Callable[[PassFunction], PassFunction]: ...
def register_pass(
    function: PassFunction | None = None, /, *, name: str | None = None, after_optimization: bool = False
) -> PassFunction | Callable[[PassFunction], PassFunction]:
    """Registers `function` as a pass for `Module.run_passes` and `main`, replacing any Python pass of the same name.

    The function receives a `Module`, and may return a one-line summary. Each further parameter is an option: a `bool`
    is a flag, called `no-NAME` if its default is true, a `list` may repeat, a `Literal` lists the valid values, and any
    other type is called to convert the value. `name` defaults to that of the function, with hyphens for underscores.
    With `after_optimization`, `cc` runs the pass after LLVM's optimizer.
    """

    def register(function: PassFunction) -> PassFunction:
        _, *parameters = inspect.signature(function, eval_str=True).parameters.values()
        pass_name = name or function.__name__.replace("_", "-")
        about = (inspect.getdoc(function) or "").partition("\n")[0]
        options = [Option.from_parameter(parameter) for parameter in parameters]
        _definitions[pass_name] = PassDefinition(pass_name, about, after_optimization, options, function)
        return function

    return register if function is None else register(function)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Runs the `irgraft` command line with the registered passes, and exits. `arguments` defaults to `sys.argv[1:]`."""
    # Python's handler would run only after the native code has returned.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    script = Path(sys.argv[0])
    program, start = (script.name, [str(script.absolute())]) if _definitions else ("irgraft", ["-m", "irgraft"])
    sys.exit(run_cli([program, *(sys.argv[1:] if arguments is None else arguments)], [sys.executable, *start]))
