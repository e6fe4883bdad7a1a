//! Errors and warnings on standard error.

use std::io::{self, Write};
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use irgraft::passes::PipelineError;
use irgraft::{Diagnostic, SourceSnippet};

/// Wrong usage that the argument parser cannot see.
#[derive(Debug)]
pub struct Usage(pub String);

impl std::fmt::Display for Usage {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// Prints a line on standard error, in color only on a terminal. A write error is ignored, since it cannot be reported.
pub fn line(text: impl std::fmt::Display) {
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

/// Prints one error or warning, which may have a snippet of source.
pub fn group(group: Group<'_>) {
    line(Renderer::styled().render(&[group]));
}

/// Prints `message` at `level`, with its snippet and notes.
pub fn message(level: Level<'_>, message: &Diagnostic) {
    let mut title = Group::with_title(level.primary_title(&message.message));
    let label = Some(message.label.as_str()).filter(|label| !label.is_empty());
    let mut notes: Vec<_> = message.global_name.iter().map(|global| format!("in `{global}`")).collect();

    match (&message.snippet, message.position()) {
        // A snippet counts its own column, which is right unless the start of a long line was cut off.
        (Some(SourceSnippet { text, span, .. }), Some((line, column)))
            if column == 1 + text[..span.start].chars().count() =>
        {
            let mark = AnnotationKind::Primary.span(span.clone()).label(label);
            title = title.element(Snippet::source(text).path(message.file.as_ref()).line_start(line).annotation(mark));
        }
        (snippet, _) => {
            title = title.elements(message.location().map(Origin::path));
            notes.extend(snippet.iter().map(|snippet| format!("at `{}`", &snippet.text[snippet.span.start..])));
            notes.extend(label.map(str::to_owned));
        }
    }
    group(title.elements(notes.iter().map(|note| Level::NOTE.message(note))));
}

fn is_closed_pipe(error: &(dyn std::error::Error + 'static)) -> bool {
    let json_kind = error.downcast_ref::<serde_json::Error>().and_then(serde_json::Error::io_error_kind);
    json_kind.or(error.downcast_ref::<io::Error>().map(io::Error::kind)) == Some(io::ErrorKind::BrokenPipe)
}

/// Joins the messages of `error` and its sources, without a source that the message before it already ends with.
fn format_chain(error: &anyhow::Error) -> String {
    let mut messages: Vec<_> = error.chain().map(ToString::to_string).collect();
    messages.dedup_by(|source, outer| outer.ends_with(source.as_str()));
    messages.join(": ")
}

/// Prints `error`, and returns the exit status for it. A closed output pipe counts as success.
pub fn failure(error: &anyhow::Error) -> ExitCode {
    if error.chain().any(is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    match error.downcast_ref() {
        Some(irgraft::Error::Invalid(messages)) => {
            let contexts = error.chain().take_while(|link| !link.is::<irgraft::Error>());
            contexts.for_each(|context| group(Group::with_title(Level::ERROR.primary_title(context.to_string()))));
            messages.iter().for_each(|each| message(Level::ERROR, each));
        }
        _ => group(Group::with_title(Level::ERROR.primary_title(format_chain(error)))),
    }
    ExitCode::from(if error.is::<Usage>() || error.is::<PipelineError>() { 2 } else { 1 })
}
