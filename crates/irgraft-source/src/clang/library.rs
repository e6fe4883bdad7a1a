//! Finds and loads libclang, once for the process.

use crate::Error;
use clang_sys::Functions;
use libloading::Library;
use std::ops::RangeInclusive;
use std::sync::OnceLock;

/// The releases to ask the dynamic loader for by name.
const RELEASES: RangeInclusive<u32> = 14..=30;

static LOADED: OnceLock<Result<(Library, Functions), String>> = OnceLock::new();

pub(super) fn load() -> Result<(), Error> {
    let loaded = LOADED.get_or_init(|| {
        let library = open()?;
        resolve(&library).map(|functions| (library, functions))
    });
    loaded.as_ref().map(drop).map_err(|cause| Error::NoLibclang { cause: cause.clone() })
}

pub(super) fn functions() -> &'static Functions {
    match LOADED.get() {
        Some(Ok((_, functions))) => functions,
        _ => unreachable!("a unit loads libclang before it gives out a handle"),
    }
}

/// Opens libclang. The dynamic loader is tried first, because clang-sys scans thousands of directories, which takes
/// longer than parsing most files.
fn open() -> Result<Library, String> {
    let chosen = std::env::var_os("LIBCLANG_PATH");
    // SAFETY, here and below: libclang's initialisers have no preconditions.
    let by_name = |release| unsafe { Library::new(format!("libclang-{release}.so.1")) }.ok();
    if chosen.is_none()
        && let Some(library) = RELEASES.rev().find_map(by_name)
    {
        return Ok(library);
    }
    // clang-sys panics on such a path.
    if chosen.as_ref().is_some_and(|path| std::path::Path::new(path).ends_with("..")) {
        return Err("LIBCLANG_PATH ends in `..`, and must end in a name".to_owned());
    }
    let found = clang_sys::load_manually().map_err(|cause| match chosen {
        _ if !cause.starts_with("couldn't find") => cause,
        Some(path) => format!("there is none at `{}`, which LIBCLANG_PATH names", path.display()),
        None => "none is installed".to_owned(),
    })?;
    unsafe { Library::new(found.path()) }.map_err(|error| loader_message(&error))
}

/// Returns the dynamic loader's message, since `error` itself only names the call that failed.
fn loader_message(error: &libloading::Error) -> String {
    std::error::Error::source(error).unwrap_or(error).to_string()
}

macro_rules! resolve {
    ($($function:ident)*) => {
        fn resolve(library: &Library) -> Result<Functions, String> {
            let mut functions = Functions::default();
            $(
                // SAFETY: clang-sys gives the symbol's type, and the library is never unloaded.
                let symbol = unsafe { library.get(stringify!($function).as_bytes()) };
                let too_old = |error| format!("the one found is too old: {}", loader_message(&error));
                functions.$function = Some(*symbol.map_err(too_old)?);
            )*
            Ok(functions)
        }
    };
}

resolve! {
    clang_createIndex clang_Cursor_getMangling clang_Cursor_getStorageClass clang_Cursor_hasVarDeclGlobalStorage
    clang_disposeDiagnostic clang_disposeIndex clang_disposeSourceRangeList clang_disposeString clang_disposeTokens
    clang_disposeTranslationUnit clang_EnumDecl_isScoped clang_equalCursors clang_equalLocations clang_File_isEqual
    clang_getArgType clang_getCanonicalCursor clang_getCanonicalType clang_getCString clang_getCursorDisplayName
    clang_getCursorExtent clang_getCursorKindSpelling clang_getCursorLinkage clang_getCursorLocation
    clang_getCursorReferenced clang_getCursorSemanticParent clang_getCursorSpelling clang_getCursorType
    clang_getDiagnostic clang_getDiagnosticLocation clang_getDiagnosticSeverity clang_getDiagnosticSpelling
    clang_getElementType clang_getExpansionLocation clang_getFile clang_getFileContents clang_getFileLocation
    clang_getFileName clang_getInclusions clang_getLocationForOffset clang_getNumArgTypes clang_getNumDiagnostics
    clang_getNumElements clang_getNumOverloadedDecls clang_getOverloadedDecl clang_getPointeeType clang_getRange
    clang_getRangeEnd clang_getRangeStart clang_getResultType clang_getSkippedRanges clang_getTokenExtent
    clang_getTokenKind clang_getTokenSpelling clang_getTranslationUnitCursor clang_getTypeDeclaration
    clang_getTypedefDeclUnderlyingType clang_getTypeSpelling clang_hashCursor clang_isAttribute
    clang_isConstQualifiedType clang_isCursorDefinition clang_isDeclaration clang_isFunctionTypeVariadic
    clang_isRestrictQualifiedType clang_isVolatileQualifiedType clang_Location_isFromMainFile
    clang_parseTranslationUnit2 clang_tokenize clang_Type_getClassType clang_Type_getNamedType clang_Type_getValueType
    clang_visitChildren
}

/// Whether the host's C library, including libm, exports `symbol`.
pub(crate) fn c_library_exports(symbol: &str) -> bool {
    let name = match std::env::consts::OS {
        "macos" => "libSystem.B.dylib",
        "windows" => "ucrtbase.dll",
        _ => "libm.so.6", // A look-up goes on into libc, which it depends on.
    };
    // SAFETY: the C library is already loaded, and the symbol's address is not used.
    unsafe { Library::new(name).is_ok_and(|library| library.get::<*const ()>(symbol.as_bytes()).is_ok()) }
}
