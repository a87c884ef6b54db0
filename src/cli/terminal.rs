//! Messages on stderr, results on stdout. Colour follows the terminal and `NO_COLOR`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::model::{Diagnostic, Result};
use crate::source::read_text;

/// A bar that shows for a moment only distracts.
const PROGRESS_DELAY: Duration = Duration::from_secs(1);
const LONGEST_EXCERPT: usize = 2000;

#[derive(Clone)]
pub struct Terminal {
    pub is_quiet: bool,
    /// The project's folder as the user wrote it. Messages put it before the paths of files.
    pub folder: PathBuf,
}

impl Terminal {
    pub fn new(path: &Path, is_quiet: bool) -> Self {
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        Self { is_quiet, folder: folder.strip_prefix(".").unwrap_or(folder).to_owned() }
    }

    /// Prints a message, unless `--quiet` was given.
    pub fn say(&self, line: &str) {
        if !self.is_quiet {
            let _ = writeln!(anstream::stderr(), "{line}");
        }
    }

    pub fn error(&self, error: &Diagnostic) {
        self.report(&Level::ERROR, std::slice::from_ref(error));
    }

    pub fn warnings(&self, warnings: &[Diagnostic]) {
        self.report(&Level::WARNING, warnings);
    }

    fn report(&self, level: &Level, diagnostics: &[Diagnostic]) {
        let file_of =
            |diagnostic: &Diagnostic| diagnostic.position.as_ref().map(|position| self.folder.join(&*position.file));
        for of_one_file in diagnostics.chunk_by(|a, b| file_of(a) == file_of(b)) {
            let file = file_of(&of_one_file[0]).unwrap_or_default();
            let text = read_text(&file, "").unwrap_or_default();
            let lines: Vec<&str> = text.lines().collect();
            for diagnostic in of_one_file {
                let _ =
                    writeln!(anstream::stderr(), "{}\n", render(level, diagnostic, &file.to_string_lossy(), &lines));
            }
        }
    }

    /// A bar that appears once the work has taken a while, and the function that moves it.
    pub fn progress(&self) -> (ProgressBar, impl Fn(usize) + Sync) {
        let bar = ProgressBar::hidden();
        bar.set_style(
            ProgressStyle::with_template("Writing {wide_bar} {pos}/{len} files")
                .unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        let (shared, is_quiet, start, shown) =
            (bar.clone(), self.is_quiet, std::time::Instant::now(), std::sync::Once::new());
        let advance = move |total: usize| {
            if !is_quiet && start.elapsed() > PROGRESS_DELAY {
                shown.call_once(|| {
                    shared.set_length(total as u64);
                    shared.set_draw_target(ProgressDrawTarget::stderr());
                });
            }
            shared.inc(1);
        };
        (bar, advance)
    }
}

fn render(level: &Level, diagnostic: &Diagnostic, file: &str, lines: &[&str]) -> String {
    let mut group = annotate_snippets::Group::with_title(level.clone().primary_title(&diagnostic.message));
    if let Some(position) = &diagnostic.position {
        let (number, column) = (position.line as usize, position.column as usize);
        group = match lines.get(number.saturating_sub(1)).filter(|line| line.len() <= LONGEST_EXCERPT) {
            Some(line) => {
                let start = line.char_indices().nth(column - 1).map_or(line.len(), |(at, _)| at);
                let span = start..line.floor_char_boundary(start + 60).max(start);
                group.element(
                    Snippet::source(*line).line_start(number).path(file).annotation(AnnotationKind::Primary.span(span)),
                )
            }
            None => group.element(Origin::path(file).line(number).char_column(column)),
        };
    }
    // A hint may quote the user's files, whose control characters must not reach the terminal.
    Renderer::styled().render(&[group.element(Level::HELP.message(diagnostic.hint.replace(char::is_control, " ")))])
}

/// Writes to stdout. It is not an error if the pipe is closed early, as `head` does.
pub fn print(bytes: &[u8]) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::io("write", Path::new("the output"))(error))
        }
        _ => Ok(()),
    }
}

/// Prints text from the user's files, whose escape sequences and direction overrides must not reach the terminal.
pub fn print_text(text: &str) -> Result<()> {
    let is_unsafe = |c: char| (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{202D}' | '\u{202E}');
    print(text.replace(is_unsafe, "\u{FFFD}").as_bytes())
}
