//! One release as markdown for a forge.
