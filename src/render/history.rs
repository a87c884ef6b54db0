//! A name's history, for the terminal.
