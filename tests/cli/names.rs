//! Names and their histories.
