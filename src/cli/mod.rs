//! Arguments and messages.

mod arguments;
mod check;
mod explain;
mod history;
mod import;
mod init;
mod loading;
mod notes;
mod options;
mod site;
mod summary;
mod terminal;
mod upgrade;

use std::path::Path;
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use loading::until_exit;
use options::SiteArguments;
use terminal::{Terminal, print};

use crate::model::Result;
use crate::render;

/// Runs the command line of this process. The status is 0 when done, 1 on bad input or failure, and 2 on bad usage.
pub fn run() -> ExitCode {
    let Arguments { command, quiet } = Arguments::parse();
    let terminal = Terminal::new(source_path(&command), quiet);
    // The main thread joins the pool of workers, except in the commands where it must wait for edits.
    if !matches!(command, Command::Serve { .. } | Command::Build { watch: true, .. }) {
        let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    }
    match execute(command, &terminal) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal.error(&error);
            ExitCode::FAILURE
        }
    }
}

fn source_path(command: &Command) -> &Path {
    match command {
        Command::Build { site: SiteArguments { sources, .. }, .. }
        | Command::Serve { site: SiteArguments { sources, .. }, .. }
        | Command::Check { sources, .. } => match &sources.paths[..] {
            [path] => path,
            _ => Path::new("."),
        },
        Command::Export { source }
        | Command::Upgrade(upgrade::Arguments { source, .. })
        | Command::History(history::Arguments { source, .. })
        | Command::Notes(notes::Arguments { source, .. }) => &source.path,
        Command::Init(init::Arguments { path, .. }) => path,
        Command::Explain(_) | Command::Import(_) | Command::Completions { .. } => Path::new("."),
    }
}

fn execute(command: Command, terminal: &Terminal) -> Result<()> {
    match command {
        Command::Build { site, out, watch, poll } => {
            let loader = site.loader(Some(out.clone()))?;
            if watch {
                site::watch(loader, &out, poll, terminal)
            } else {
                site::build(until_exit(loader), &out, terminal)
            }
        }
        Command::Serve { site, port, host, open, poll } => {
            site::serve(site.loader(None)?, (&host, port), open, poll, terminal)
        }
        Command::Check { sources, strict } => check::run(sources, strict, terminal),
        Command::Export { source } => print(&render::export(loading::catalog(loading::loader(source)?)?)),
        Command::Upgrade(arguments) => upgrade::run(arguments),
        Command::History(arguments) => history::run(arguments),
        Command::Explain(arguments) => explain::run(arguments),
        Command::Notes(arguments) => notes::run(arguments, terminal),
        Command::Import(arguments) => import::run(arguments, terminal),
        Command::Init(arguments) => init::run(arguments, terminal),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "changebook", &mut script);
            print(&script)
        }
    }
}
