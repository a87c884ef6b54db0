//! What was read from a file that is being edited, so that a save reads only the release that changed.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pulldown_cmark::Event;
use rustc_hash::FxHashMap;
use twox_hash::XxHash3_64;

use super::markdown::{Node, definition};
use super::notes::Input;
use super::releases::ReleaseBlocks;
use super::whole_release::WholeRelease;
use crate::model::{Release, Result};

#[derive(Default)]
pub struct Memory {
    /// By [`key_of`].
    pub(super) releases: FxHashMap<u64, WholeRelease>,
}

impl Memory {
    /// Reads a release unless it is unchanged, and gives its key for the next memory.
    pub(super) fn read(&self, input: Input, blocks: &[Node], found: &ReleaseBlocks) -> Result<(u64, WholeRelease)> {
        let key = key_of(input, blocks, found);
        let whole = match self.releases.get(&key) {
            Some(known) => moved_to(found.release.source.line, known.clone()),
            None => WholeRelease::read(input, blocks, found)?,
        };
        Ok((key, whole))
    }
}

/// A hash of all that reading a release depends on, except for the line that it starts at.
fn key_of(Input { markdown, habits, .. }: Input, blocks: &[Node], found: &ReleaseBlocks) -> u64 {
    let mut hasher = XxHash3_64::new();
    (habits, found.heading.is_some()).hash(&mut hasher);
    let Release {
        package,
        version,
        name,
        date,
        status,
        follows,
        is_introduction,
        is_imported,
        source,
        sections: _,
        notes: _,
    } = &found.release;
    (package, name, status, is_introduction, is_imported, source.column).hash(&mut hasher);
    // Equal versions may be spelt differently, or sort differently where they are days.
    format!("{version:?} {date:?} {follows:?}").hash(&mut hasher);

    let body = &blocks[found.body.clone()];
    if let Some((first, last)) = body.first().zip(body.last()) {
        let start = markdown.position(first.span.start);
        (start.line - source.line, start.column, markdown.text.get(first.span.start..last.span.end)).hash(&mut hasher);
    }
    // The rest of the file decides where `[text]` leads, what `[^1]` says, and whether a tag is ever closed.
    for block in body {
        (block.span.len(), block.events.len()).hash(&mut hasher);
        for (event, span) in markdown.events_of(block) {
            if let Some(link) = definition(event) {
                (span.start - block.span.start, link).hash(&mut hasher);
            } else if let Event::Html(text) | Event::InlineHtml(text) = event {
                (**text).hash(&mut hasher);
            } else if let Event::FootnoteReference(label) = event {
                (&**label, markdown.footnote_in_place(label)).hash(&mut hasher);
            }
        }
    }
    hasher.finish()
}

/// An edit above a release may move all its lines. Only then is the release copied.
fn moved_to(line: u32, mut whole: WholeRelease) -> WholeRelease {
    let old_line = whole.release.source.line;
    if line == old_line {
        return whole;
    }
    let (release, findings) = (Arc::make_mut(&mut whole.release), &mut whole.findings);
    let of_notes = release.notes.iter_mut().map(|note| &mut note.source);
    let of_links = findings.links.iter_mut().map(|link| &mut link.position);
    let of_warnings = findings.warnings.iter_mut().filter_map(|warning| warning.position.as_mut());
    for position in of_notes.chain(of_links).chain(of_warnings).chain([&mut release.source]) {
        position.line = position.line + line - old_line;
    }
    whole
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Document, SourceFile};
    use crate::parse::{Vocabulary, parse_with};

    const TEXT: &str = "## 1.2.0\n\n- Add a spool\n\n## 1.1.0\n\n- Fix [it][a] in [the guide](b.md)\n\n\
        ## 1.0.0\n\n- Start [#1](https://example.org/a/b/pull/2)\n\n[a]: one.md\n";

    fn parsed(text: &str, memory: Option<&Memory>) -> (Document, Memory) {
        let file = SourceFile { path: "CHANGELOG.md".into(), text: text.into(), ..SourceFile::default() };
        parse_with(&file, &Vocabulary::default(), memory).unwrap()
    }

    #[test]
    fn an_edit_gives_what_a_fresh_parse_does_and_shares_the_releases_that_it_left_alone() {
        let (before, memory) = parsed(TEXT, Some(&Memory::default()));
        let edits = [
            ("a spool", "two spools", [false, true, true]),
            ("a spool", "a spool\n- Add a lock", [false, false, false]),
            ("1.1.0", "1.1.0 (2024-05-06)", [true, false, true]),
            ("1.1.0", "1.1.0 [YANKED]", [true, false, true]),
            ("1.0.0\n", "1.0.0\n\n", [true, true, false]),
            ("one.md", "two.md", [true, false, true]),
        ];
        for (old, new, are_shared) in edits {
            let text = TEXT.replace(old, new);
            let (after, _) = parsed(&text, Some(&memory));
            let shown = |it: &Document| format!("{:?}", (&it.releases, &it.links, &it.warnings));
            assert_eq!(shown(&after), shown(&parsed(&text, None).0), "{new}");
            let shared = before.releases.iter().zip(&after.releases).map(|(a, b)| Arc::ptr_eq(a, b));
            assert_eq!(shared.collect::<Vec<_>>(), are_shared, "{new}");
        }
    }
}
