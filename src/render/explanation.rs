//! How a line was read, for the terminal.
