//! A forge's saved releases as markdown files.
