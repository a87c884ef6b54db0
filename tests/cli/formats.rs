//! reStructuredText and plain text.
