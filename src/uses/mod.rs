//! Finds names in the reader's own files.
