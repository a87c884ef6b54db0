//! Which changes touch the reader's own files.
