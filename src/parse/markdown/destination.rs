//! Decides, for every link and image alike, whether it may be followed and where it leads.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use crate::model::{Markup, Slot};
use crate::parse::references::of_short_address;

const SAFE_SCHEMES: &[&str] = &["http", "https", "mailto", "ftp", "irc", "ircs", "tel", "xmpp"];

/// Where a link in a source file leads.
pub enum Destination<'a> {
    Web(&'a str),
    /// A path from the project's folder, perhaps with a fragment.
    Local(String),
    /// A merge request or a commit, as `acme/relay!12`. Unlike a local target it has no `#`.
    Change(&'a str),
    Nowhere,
}

impl<'a> Destination<'a> {
    pub fn of(url: &'a str, file: &str) -> Self {
        let url = url.trim();
        let first_part = url.split(['/', '?', '#']).next().unwrap_or_default();
        if let Some((scheme, _)) = first_part.split_once(':') {
            return if SAFE_SCHEMES.iter().any(|safe| safe.eq_ignore_ascii_case(scheme)) {
                Self::Web(url)
            } else {
                Self::Nowhere
            };
        } else if url.starts_with("//") {
            return Self::Web(url);
        } else if url.is_empty() {
            return Self::Nowhere;
        } else if of_short_address(url).is_some() {
            return Self::Change(url);
        }
        let (path, fragment) = url.split_once('#').unwrap_or((url, ""));
        let path = percent_decode_str(path.split('?').next().unwrap_or_default()).decode_utf8_lossy();
        let path = if path.is_empty() { file.to_owned() } else { join(file, &path) };
        let target = format!("{path}#{}", percent_decode_str(fragment).decode_utf8_lossy().replace('#', ""));
        Self::Local(target.replace(Markup::MARK, ""))
    }

    /// The unescaped value of the `href` or `src`.
    pub fn attribute(&self, slot: Slot) -> Option<Cow<'a, str>> {
        match self {
            Self::Web(url) => Some(without_marks(url)),
            Self::Local(target) => Some(Markup::slot(slot, target).into()),
            Self::Change(written) => Some(Markup::slot(slot, written).into()),
            Self::Nowhere => None,
        }
    }
}

/// A path that starts with `/` keeps it, and one that leaves the project's folder keeps its `..`.
fn join(file: &str, path: &str) -> String {
    let mut parts: Vec<&str> = if path.starts_with('/') { vec![""] } else { file.split('/').collect() };
    parts.truncate(parts.len() - usize::from(!path.starts_with('/')));
    for part in path.split('/') {
        match (part, parts.last()) {
            ("" | ".", _) | ("..", Some(&"")) => {}
            ("..", Some(last)) if *last != ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// A character reference can spell the mark that slots are made of.
pub fn without_marks(text: &str) -> Cow<'_, str> {
    if !text.is_ascii() && text.contains(Markup::MARK) {
        text.replace(Markup::MARK, "\u{FFFD}").into()
    } else {
        text.into()
    }
}
