//! One release as markdown.
