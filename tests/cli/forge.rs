//! What pull requests and git add to notes.
