//! Sleeps until a file that may matter changes, or until Ctrl-C.
//!
//! It watches folders, since a watch on a file is lost when an editor replaces it, and it watches each by itself,
//! so that `node_modules` and the output folder cost nothing.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{
    Config, ErrorKind, Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher as _,
};

use crate::model::{Diagnostic, Result};

/// Long enough for a file that was emptied or moved away in mid-save to come back.
pub const LONGEST_SAVE: Duration = Duration::from_millis(40);
const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// A stream of events that never pauses must not keep the site from being shown.
const LONGEST_BURST: Duration = Duration::from_millis(200);
const SCRATCH_ENDINGS: [&str; 8] = ["~", "#", ".swp", ".swx", ".tmp", ".log", ".lock", "___jb_tmp___"];
const HIDDEN_SOURCES: [&str; 4] = [".gitignore", ".mailmap", ".well-known", ".changeset"];

pub enum Wake {
    /// With the paths that changed. Where those are unknown, it has the empty path, which every other starts with.
    Look(Vec<PathBuf>),
    Stop,
}

enum Signal {
    Changed(Vec<PathBuf>),
    /// These may be gone, and their watches with them.
    Departed(Vec<PathBuf>),
    /// A source file was changed and is now empty, as it is between the two steps of most saves.
    Emptied(Vec<PathBuf>),
    Stop,
}

pub struct Watcher {
    backend: Box<dyn notify::Watcher>,
    signals: Receiver<Signal>,
    watched: BTreeSet<PathBuf>,
    /// The files that are read, which matter whatever their names.
    sources: Arc<Mutex<Vec<PathBuf>>>,
    /// A poller sees no change in a folder that goes and comes back between two scans, so a lost one is looked for again.
    has_lost: bool,
}

impl Watcher {
    pub fn new(poll: bool, out: Option<&Path>) -> Result<Self> {
        let (sender, signals) = mpsc::channel();
        stop_on_interrupt(sender.clone())
            .map_err(|error| Diagnostic::new(format!("cannot listen for Ctrl-C: {error}"), "try again"))?;
        let out = out.and_then(|out| std::path::absolute(out).ok());
        let sources = Arc::new(Mutex::new(Vec::<PathBuf>::new()));
        let known = sources.clone();
        let handler = move |event: notify::Result<Event>| {
            let is_source = |path: &PathBuf| known.lock().is_ok_and(|sources| sources.contains(path));
            let signal = match &event {
                Ok(event) if !event.need_rescan() => {
                    if !event.paths.iter().any(|path| (matters(path) && out.as_ref() != Some(path)) || is_source(path))
                    {
                        return;
                    }
                    let is_departure =
                        matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
                    let is_emptied =
                        |path: &PathBuf| is_source(path) && path.metadata().is_ok_and(|file| file.len() == 0);
                    if is_departure {
                        Signal::Departed(event.paths.clone())
                    } else if event.paths.iter().any(is_emptied) {
                        Signal::Emptied(event.paths.clone())
                    } else {
                        Signal::Changed(event.paths.clone())
                    }
                }
                // Events were dropped, so any folder may have been replaced unseen.
                Ok(_) => Signal::Departed(vec![PathBuf::new()]),
                Err(_) => Signal::Changed(vec![PathBuf::new()]),
            };
            let _ = sender.send(signal);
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
        Ok(Self { backend, signals, watched: BTreeSet::new(), sources, has_lost: false })
    }

    /// Watches these folders and no others, and for one that is missing, the place where it would appear. Returns whether any is new.
    pub fn follow(&mut self, folders: &[PathBuf], sources: &[PathBuf]) -> Result<bool> {
        *self.sources.lock().unwrap_or_else(PoisonError::into_inner) = sources.to_vec();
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
        let mut changed = Vec::new();
        if looks_for_lost && signal.is_none() {
            changed.push(PathBuf::new());
            self.has_lost = false;
        }
        let start = Instant::now();
        while let Some(current) = signal {
            let quiet = if matches!(current, Signal::Emptied(_)) { LONGEST_SAVE } else { quiet };
            match current {
                Signal::Changed(paths) | Signal::Emptied(paths) => changed.extend(paths),
                Signal::Departed(paths) => {
                    self.forget(|folder| paths.iter().any(|path| folder.starts_with(path)));
                    changed.extend(paths);
                }
                Signal::Stop => return Wake::Stop,
            }
            signal = (start.elapsed() < LONGEST_BURST).then(|| self.signals.recv_timeout(quiet).ok()).flatten();
        }
        Wake::Look(changed)
    }
}

fn matters(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if name.starts_with('.') {
        return HIDDEN_SOURCES.contains(&&*name);
    }
    // All of `static/` is published, logs too.
    path.iter().any(|part| part == "static") || !SCRATCH_ENDINGS.iter().any(|ending| name.ends_with(ending))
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
