//! Sleeps until something that a load read has changed, or until Ctrl-C.
//!
//! The system reports on the folders that were listed, each by itself, so that `node_modules` and the output folder cost
//! nothing. The few things that were read elsewhere are polled: git's files, a symlink's target, the clock.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Config, ErrorKind, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use rustc_hash::FxHashSet;

use crate::model::{Diagnostic, Result};
use crate::source::{Reads, is_hidden_or_scratch};

/// Long enough for a file that was emptied or moved away in mid-save to come back.
pub const LONGEST_SAVE: Duration = Duration::from_millis(40);
const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// A stream of events that never pauses must not keep the site from being shown.
const LONGEST_BURST: Duration = Duration::from_millis(200);

enum Signal {
    Changed(Event),
    /// Events were dropped, so any folder may have been replaced unseen.
    Overflow,
    Stop,
}

pub struct Watcher {
    /// Without it, everything is polled.
    backend: Option<RecommendedWatcher>,
    signals: Receiver<Signal>,
    watched: FxHashSet<PathBuf>,
    loads: Vec<Arc<Reads>>,
    out: Option<PathBuf>,
    next_poll: Instant,
}

impl Watcher {
    pub fn new(poll: bool, out: Option<&Path>) -> Result<Self> {
        let (sender, signals) = mpsc::channel();
        stop_on_interrupt(sender.clone())
            .map_err(|error| Diagnostic::new(format!("cannot listen for Ctrl-C: {error}"), "try again"))?;
        let handler = move |event: notify::Result<Event>| {
            let _ =
                sender.send(event.ok().filter(|event| !event.need_rescan()).map_or(Signal::Overflow, Signal::Changed));
        };
        // Without the mask, our own reads would wake us.
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let backend = (!poll).then(|| RecommendedWatcher::new(handler, config)).transpose().map_err(cannot_watch)?;
        let out = out.and_then(|out| std::path::absolute(out).ok());
        Ok(Self { backend, signals, watched: FxHashSet::default(), loads: Vec::new(), out, next_poll: Instant::now() })
    }

    /// Follows what these loads read, and nothing else. Returns whether it watches any new folder.
    pub fn follow(&mut self, loads: Vec<Arc<Reads>>) -> Result<bool> {
        let wanted: FxHashSet<PathBuf> = loads.iter().flat_map(|reads| reads.listed_folders()).collect();
        self.loads = loads;
        self.forget(|folder| !wanted.contains(folder));
        let Some(backend) = &mut self.backend else { return Ok(false) };
        let mut has_new = false;
        for folder in &wanted - &self.watched {
            match backend.watch(&folder, RecursiveMode::NonRecursive) {
                Ok(()) => has_new |= self.watched.insert(folder),
                Err(error) if matches!(error.kind, ErrorKind::PathNotFound) || !folder.is_dir() => {}
                Err(error) => return Err(cannot_watch(error)),
            }
        }
        Ok(has_new)
    }

    fn forget(&mut self, is_lost: impl FnMut(&PathBuf) -> bool) {
        for folder in self.watched.extract_if(is_lost) {
            let _ = self.backend.as_mut().map(|backend| backend.unwatch(&folder));
        }
    }

    /// Waits for a change, for no longer than `patience` if it is given, and then for a pause as long as `quiet`.
    /// Returns for each load whether it is stale, or `None` at Ctrl-C.
    pub fn wait(&mut self, patience: Option<Duration>, quiet: Duration) -> Option<Vec<bool>> {
        let mut stale = vec![false; self.loads.len()];
        let (mut end, mut burst_end) = (patience.map(|patience| Instant::now() + patience), None);
        loop {
            let timeout = end.map_or(self.next_poll, |end| end.min(self.next_poll)) - Instant::now();
            let pause = match self.signals.recv_timeout(timeout) {
                Ok(Signal::Stop) => return None,
                Ok(Signal::Changed(event)) => self.take(&event, &mut stale).then(|| pause_after(&event, quiet)),
                Ok(Signal::Overflow) => {
                    self.forget(|_| true);
                    stale.fill(true);
                    Some(quiet)
                }
                Err(_) => None,
            };
            let now = Instant::now();
            if let Some(pause) = pause.or_else(|| self.poll(&mut stale).then_some(quiet)) {
                end = Some((now + pause).min(*burst_end.get_or_insert(now + LONGEST_BURST)));
            }
            if end.is_some_and(|end| end <= now) {
                return Some(stale);
            }
        }
    }

    /// Marks the loads that read the event's file, or listed a folder that it adds to or takes from. Returns whether any did.
    fn take(&mut self, event: &Event, stale: &mut [bool]) -> bool {
        let is_departure = matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        if is_departure {
            self.forget(|folder| event.paths.iter().any(|path| folder.starts_with(path)));
        }
        let changes_folder = is_departure || !event.kind.is_modify();
        let is_entry =
            |path: &PathBuf| changes_folder && !is_hidden_or_scratch(path) && self.out.as_ref() != Some(path);
        self.mark(stale, |reads| {
            let is_listed = |path: &PathBuf| path.parent().is_some_and(|folder| reads.has(folder));
            event.paths.iter().any(|path| reads.has(path) || (is_entry(path) && is_listed(path)))
        })
    }

    fn poll(&mut self, stale: &mut [bool]) -> bool {
        if Instant::now() < self.next_poll {
            return false;
        }
        self.next_poll = Instant::now() + POLL_INTERVAL;
        self.mark(stale, |reads| reads.are_stale(|folder| self.watched.contains(folder)))
    }

    fn mark(&self, stale: &mut [bool], is_stale: impl Fn(&Reads) -> bool) -> bool {
        let found = self.loads.iter().zip(stale).filter(|(reads, _)| is_stale(reads));
        found.map(|(_, stale)| *stale = true).count() > 0
    }
}

/// A file is empty between the two steps of most saves.
fn pause_after(event: &Event, quiet: Duration) -> Duration {
    let is_emptied = event.paths.iter().any(|path| path.metadata().is_ok_and(|file| file.len() == 0));
    if is_emptied { LONGEST_SAVE } else { quiet }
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
