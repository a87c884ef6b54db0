//! Finds the name that a user asks for.

use crate::link::Catalog;
use crate::model::{Diagnostic, Result};
use crate::parse::claims::normal_spelling;

const MOST_SUGGESTIONS: usize = 5;

impl Catalog {
    /// The name that is spelt so, or else the only one that differs in letter case or leading hyphens alone.
    pub fn name_called(&self, written: &str) -> Result<usize> {
        let written = written.trim().trim_matches('`');
        let wanted = normal_spelling(written).unwrap_or_else(|| written.into());
        if let Ok(exact) = self.names.binary_search_by(|name| name.name.cmp(&wanted)) {
            return Ok(exact);
        }
        if let Some(long) = self.names.iter().position(|name| name.short_names.contains(&wanted)) {
            return Ok(long);
        }
        let folded = |name: &str| name.trim_start_matches('-').to_lowercase();
        let key = folded(&wanted);
        let keys: Vec<String> = self.names.iter().map(|name| folded(&name.name)).collect();
        let alike = (0..keys.len()).filter(|index| keys[*index] == key);
        let weight = |index: &usize| {
            let name = &self.names[*index];
            (name.name.eq_ignore_ascii_case(&wanted), name.events.len(), name.notes.len())
        };
        alike.max_by_key(weight).ok_or_else(|| {
            let mut near: Vec<(usize, &str)> = std::iter::zip(&keys, self.names.iter())
                .filter_map(|(other, name)| Some((distance(&key, other)?, name.name.as_str())))
                .collect();
            near.sort_unstable();
            let near: Vec<String> = near.iter().take(MOST_SUGGESTIONS).map(|(_, name)| format!("`{name}`")).collect();
            let hint = if near.is_empty() {
                "give a flag, feature gate, API version, function or other name as the notes spell it".into()
            } else {
                format!("the nearest names are {}", near.join(", "))
            };
            Diagnostic::new(format!("no note mentions the name `{written}`"), hint)
        })
    }
}

/// How far apart two names are, if one is a part or a misspelling of the other.
fn distance(wanted: &str, name: &str) -> Option<usize> {
    let (allowed, gap) = (wanted.len().div_ceil(4), name.len().abs_diff(wanted.len()));
    if wanted.len() > 2 && name.contains(wanted) {
        return Some(gap);
    }
    (gap <= allowed).then(|| strsim::osa_distance(wanted, name)).filter(|edits| *edits <= allowed)
}
