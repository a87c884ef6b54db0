//! What a file defines for use anywhere in it: the addresses of links, and substitutions.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::parse::formats::lines::{self, Line};

/// How many names may lead to one another before an address.
const LONGEST_CHAIN: usize = 8;

#[derive(Default)]
pub struct Targets {
    named: FxHashMap<String, String>,
    /// In the order in which links take them.
    pub anonymous: VecDeque<String>,
    substitutions: FxHashMap<String, String>,
}

impl Targets {
    pub fn define(&mut self, name: &str, target: &str) {
        self.named.entry(key(name)).or_insert_with(|| target.to_owned());
    }

    pub fn named(&self, name: &str) -> Option<&str> {
        self.named.get(&key(name)).map(String::as_str)
    }

    /// A target is an address, or the name of another with `_` after it. A label within the file has no address.
    pub fn address<'a>(&'a self, mut target: &'a str) -> Option<&'a str> {
        for _ in 0..LONGEST_CHAIN {
            match target.strip_suffix('_').filter(|name| !name.contains("://")) {
                Some(name) => target = self.named(name)?,
                None => return Some(target).filter(|address| !address.is_empty()),
            }
        }
        None
    }

    /// The reStructuredText that `|name|` stands for.
    pub fn substitution(&self, name: &str) -> Option<&str> {
        self.substitutions.get(&key(name)).map(String::as_str)
    }

    fn read(&mut self, definition: &str) -> Option<()> {
        if let Some(target) = definition.strip_prefix("__ ").or_else(|| definition.strip_prefix(".. __:")) {
            self.anonymous.push_back(target.trim().to_owned());
        } else if let Some(named) = definition.strip_prefix(".. _") {
            let (name, target) = named.split_once("`:").or_else(|| named.split_once(": "))?;
            self.define(&name.replace('\\', ""), target.trim());
        } else {
            let (name, directive) = definition.strip_prefix(".. |")?.split_once("| ")?;
            let (kind, argument) = directive.split_once("::")?;
            let text = match kind.trim() {
                "replace" => argument.trim().to_owned(),
                "unicode" => argument.split_whitespace().map_while(character).collect(),
                _ => name.to_owned(),
            };
            self.substitutions.insert(key(name), text);
        }
        Some(())
    }
}

pub fn collect(lines: &[Line]) -> Targets {
    let mut targets = Targets::default();
    let mut rest = lines;
    while let [first, following @ ..] = rest {
        let mut length = 1;
        if [".. _", ".. |", "__ "].iter().any(|start| first.text.starts_with(start)) {
            length += following.iter().take_while(|line| line.indent > first.indent).count();
            targets.read(&lines::joined(&rest[..length], " "));
        }
        rest = &rest[length..];
    }
    targets
}

/// Names match whatever their letter case and spacing.
fn key(name: &str) -> String {
    name.trim_matches('`').split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// `U+2014` or `0xA9`.
fn character(code: &str) -> Option<char> {
    let digits = code.trim_start_matches(['U', 'u', '+', '0', 'x', '\\']);
    char::from_u32(u32::from_str_radix(digits, 16).ok()?).filter(|c| !c.is_control())
}
