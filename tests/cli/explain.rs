//! `explain`, and overrides of single notes.
