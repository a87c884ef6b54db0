//! Markdown as a forge reads it, and slips that must not cost a release.
