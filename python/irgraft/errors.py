"""The exceptions and warnings that irgraft raises."""


class Error(Exception):
    """The base class of all irgraft exceptions.

    `line` and `column` count from 1, and are `None` unless the error has a position in a text input.
    """

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class ParseError(Error):
    """The input is not valid text or bitcode."""


class VerifyError(Error):
    """The module violates a rule of its LLVM version."""


class EditError(Error):
    """An edit was rejected, or a handle is erased or belongs to another function or module."""


class WrongTypeError(EditError, TypeError):
    """An argument has the wrong IR type, or is the wrong kind of handle."""


class NotFoundError(Error, LookupError):
    """The module has no global with the given name."""


class FileError(Error, OSError):
    """A file cannot be read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """A file or its directory does not exist."""


class LinkError(Error):
    """The inputs cannot be linked."""


class ConversionError(Error):
    """The module uses a construct that the requested LLVM version cannot express."""


class PassError(Error):
    """A pass list is invalid, or a built-in pass failed."""


class PassWarning(UserWarning):
    """A note of a pass, such as the state that `privatize-globals` leaves shared."""
