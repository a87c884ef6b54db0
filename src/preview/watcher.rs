//! Sleeps until a file that may matter changes, or until Ctrl-C.
//!
//! It watches folders, since a watch on a file is lost when an editor replaces it, and it watches each by itself,
//! so that `node_modules` and the output folder cost nothing.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{
    Config, ErrorKind, Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher as _,
};

use crate::model::{Diagnostic, Result};

const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// A stream of events that never pauses must not keep the site from being shown.
const LONGEST_BURST: Duration = Duration::from_millis(200);
const SCRATCH_ENDINGS: [&str; 7] = ["~", "#", ".swp", ".swx", ".tmp", ".log", "___jb_tmp___"];

#[derive(PartialEq)]
pub enum Wake {
    Look,
    Stop,
}

enum Signal {
    /// With the paths that may be gone, and their watches with them.
    Changed(Vec<PathBuf>),
    Stop,
}

pub struct Watcher {
    backend: Box<dyn notify::Watcher>,
    signals: Receiver<Signal>,
    watched: BTreeSet<PathBuf>,
    /// A poller sees no change in a folder that goes and comes back between two scans, so a lost one is looked for again.
    has_lost: bool,
}

impl Watcher {
    /// `named` is the file that the user named, which matters whatever its name.
    pub fn new(poll: bool, named: Option<PathBuf>, out: Option<&Path>) -> Result<Self> {
        let (sender, signals) = mpsc::channel();
        stop_on_interrupt(sender.clone())
            .map_err(|error| Diagnostic::new(format!("cannot listen for Ctrl-C: {error}"), "try again"))?;
        let out = out.and_then(|out| std::path::absolute(out).ok());
        let handler = move |event: notify::Result<Event>| {
            // After an error or an overflow, anything may have changed.
            let event = event.unwrap_or_else(|_| Event::new(EventKind::Any));
            if event.paths.is_empty()
                || event
                    .paths
                    .iter()
                    .any(|path| (matters(path) && out.as_ref() != Some(path)) || named.as_ref() == Some(path))
            {
                let is_departure = matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
                let _ = sender.send(Signal::Changed(if is_departure { event.paths } else { vec![] }));
            }
        };
        // Without the mask, our own reads would wake us.
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_follow_symlinks(false)
            .with_poll_interval(POLL_INTERVAL);
        let backend: Box<dyn notify::Watcher> = match poll {
            true => Box::new(PollWatcher::new(handler, config).map_err(cannot_watch)?),
            false => Box::new(RecommendedWatcher::new(handler, config).map_err(cannot_watch)?),
        };
        Ok(Self { backend, signals, watched: BTreeSet::new(), has_lost: false })
    }

    /// Watches these folders and no others, and for one that is missing, the place where it would appear. Returns whether any is new.
    pub fn follow(&mut self, folders: &[PathBuf]) -> Result<bool> {
        let wanted: BTreeSet<PathBuf> = folders
            .iter()
            .filter_map(|folder| folder.ancestors().find(|folder| folder.is_dir()))
            .map(Path::to_owned)
            .collect();
        self.forget(|folder| !wanted.contains(folder));
        let mut has_new = false;
        for folder in &wanted - &self.watched {
            match self.backend.watch(&folder, RecursiveMode::NonRecursive) {
                Ok(()) => has_new |= self.watched.insert(folder),
                Err(error) if matches!(error.kind, ErrorKind::PathNotFound) || !folder.is_dir() => self.has_lost = true,
                Err(error) => return Err(cannot_watch(error)),
            }
        }
        Ok(has_new)
    }

    fn forget(&mut self, is_lost: impl FnMut(&PathBuf) -> bool) {
        for folder in self.watched.extract_if(.., is_lost) {
            let _ = self.backend.unwatch(&folder);
            self.has_lost = true;
        }
    }

    /// Waits for a change, for no longer than `patience` if it is given, and then for a pause as long as `quiet`.
    pub fn wait(&mut self, patience: Option<Duration>, quiet: Duration) -> Wake {
        let looks_for_lost = self.has_lost && patience.is_none();
        let patience = patience.or(looks_for_lost.then_some(2 * POLL_INTERVAL));
        let mut signal =
            patience.map_or_else(|| self.signals.recv().ok(), |patience| self.signals.recv_timeout(patience).ok());
        if looks_for_lost && signal.is_none() {
            self.has_lost = false;
        }
        let start = Instant::now();
        while let Some(current) = signal {
            let Signal::Changed(departed) = current else { return Wake::Stop };
            for path in departed {
                self.forget(|folder| folder.starts_with(&path));
            }
            signal = (start.elapsed() < LONGEST_BURST).then(|| self.signals.recv_timeout(quiet).ok()).flatten();
        }
        Wake::Look
    }
}

fn matters(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name == ".gitignore" || !(name.starts_with('.') || SCRATCH_ENDINGS.iter().any(|ending| name.ends_with(ending)))
}

fn cannot_watch(error: notify::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot watch for changes: {error}"), "try --poll")
}

/// The signal only asks to stop, so that a build that is under way can finish.
fn stop_on_interrupt(sender: Sender<Signal>) -> std::io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    std::thread::spawn(move || runtime.block_on(tokio::signal::ctrl_c()).map(|()| sender.send(Signal::Stop).is_ok()));
    Ok(())
}
