//! One release's own markdown.
