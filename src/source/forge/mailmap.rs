//! `.mailmap`, for the people in `Co-authored-by` lines. git applies it only to a commit's own author.

use rustc_hash::FxHashMap;

use super::log::Signature;

/// Maps a commit's (address, name), in lower case, to the proper (name, address). A part that the file omits is empty.
pub struct Mailmap<'a>(FxHashMap<(String, String), (&'a str, &'a str)>);

impl<'a> Mailmap<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut entries: FxHashMap<_, (&str, &str)> = FxHashMap::default();
        for line in text.trim_start_matches('\u{FEFF}').lines().filter(|line| !line.starts_with('#')) {
            let Some((name, address, rest)) = name_and_address(line) else { continue };
            let (old_name, old_address, new_address) = match name_and_address(rest) {
                Some((old_name, old_address, _)) => (old_name, old_address, address),
                None => ("", address, ""),
            };
            let entry = entries.entry((old_address.to_lowercase(), old_name.to_lowercase())).or_default();
            *entry = (non_empty_or(name, entry.0), non_empty_or(new_address, entry.1));
        }
        Self(entries)
    }

    /// Reads `Ada Quill <ada@example.org>`.
    pub fn signature(&self, written: &'a str) -> Option<Signature<'a>> {
        let (name, address, _) = name_and_address(written)?;
        let entry = |name: &str| self.0.get(&(address.to_lowercase(), name.to_lowercase())).copied();
        let (new_name, new_address) = entry(name).or_else(|| entry("")).unwrap_or_default();
        Some(Signature { name: non_empty_or(new_name, name), addresses: [non_empty_or(new_address, address), address] })
    }
}

/// Splits `Ada Quill <ada@example.org> rest` into its three parts.
fn name_and_address(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = text.split_once('<')?;
    let (address, rest) = rest.split_once('>')?;
    Some((name.trim(), address, rest))
}

fn non_empty_or<'a>(text: &'a str, if_empty: &'a str) -> &'a str {
    if text.is_empty() { if_empty } else { text }
}
