//! Turns a forge's saved releases into markdown files.
