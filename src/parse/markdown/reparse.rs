//! Parses again only the sections around an edit, so that the preview of a long file stays fast.
//!
//! A heading at the margin ends every block above it. So the text between two such headings can be parsed alone, and
//! the events above and below it are taken from an earlier parse of the whole file.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{CowStr, Event, Tag};

use super::Located;
use super::events::{budget, expansion, parser};

/// The text is cut only at headings below an empty line.
const ABOVE_HEADING: &str = "\n\n";
/// Once the edits since the last whole parse span more than a quarter of the file, the whole file is parsed again.
const SMALLEST_SPEEDUP: usize = 4;

/// The parser's events for a file that is being edited.
pub struct Reparsed {
    earlier: Arc<WholeParse>,
    /// The indexes of the earlier events that no longer hold.
    outdated: Range<usize>,
    replacement: Vec<Located<'static>>,
    /// By how many bytes the text has grown since then.
    growth: isize,
}

struct WholeParse {
    text: String,
    events: Vec<Located<'static>>,
    cuts: Vec<Cut>,
    /// All definitions of links, as markdown.
    definitions: String,
}

/// The start of a heading at the margin, or either end of the file.
#[derive(Clone, Copy)]
struct Cut {
    offset: usize,
    /// An index into the events.
    event: usize,
}

impl Reparsed {
    /// `None` if the file's reference links are too many for one plain parse.
    pub fn of(text: &str, last: Option<&Self>) -> Option<Self> {
        last.and_then(|last| Self::around_edit(text, &last.earlier)).or_else(|| {
            let earlier = Arc::new(WholeParse::of(text)?);
            Some(Self { earlier, outdated: 0..0, replacement: Vec::new(), growth: 0 })
        })
    }

    pub(super) fn events(&self) -> impl Iterator<Item = Located<'_>> {
        let (above, below) = (&self.earlier.events[..self.outdated.start], &self.earlier.events[self.outdated.end..]);
        [(above, 0), (&self.replacement[..], 0), (below, self.growth)].into_iter().flat_map(|(events, distance)| {
            events.iter().map(move |(event, span)| (borrowed(event), moved(span, distance)))
        })
    }

    fn around_edit(text: &str, earlier: &Arc<WholeParse>) -> Option<Self> {
        let growth = text.len() as isize - earlier.text.len() as isize;
        let (from, to) = earlier.cuts_around_edit(text);
        let edited = from.offset..to.offset.strict_add_signed(growth);
        let (old, new) = (&earlier.text[from.offset..to.offset], &text[edited.clone()]);
        // The definition of a link or a footnote bears on the whole file, and a footnote's mark needs its definition.
        if new.len() > text.len() / SMALLEST_SPEEDUP || old.contains("]:") || new.contains("]:") || new.contains("[^") {
            return None;
        }
        let has_next = edited.end < text.len();
        let source = [earlier.definitions.as_str(), new, if has_next { "#" } else { "" }].concat();
        let mut replacement = owned_events(parser(&source).into_offset_iter(), &source)?;
        if has_next {
            // The `#` is no heading if the edit left a fence or an element open.
            replacement.pop_if(|(event, _)| matches!(event, Event::End(_)))?;
            replacement.pop_if(|(event, span)| is_heading(event) && span.start + 1 == source.len())?;
        }
        let distance = edited.start as isize - earlier.definitions.len() as isize;
        replacement.iter_mut().for_each(|(_, span)| *span = moved(span, distance));
        Some(Self { earlier: Arc::clone(earlier), outdated: from.event..to.event, replacement, growth })
    }
}

impl WholeParse {
    fn of(text: &str) -> Option<Self> {
        let parser = parser(text);
        let mut definitions = String::new();
        for (label, link) in parser.reference_definitions().iter() {
            let title = link.title.as_deref().unwrap_or_default();
            definitions += &format!("[{label}]: <{}> \"{}\"\n\n", escaped(&link.dest), escaped(title));
        }
        let events = owned_events(parser.into_offset_iter(), text)?;
        let is_cut = |offset: usize| text[..offset].ends_with(ABOVE_HEADING) && text[offset..].starts_with('#');
        let cuts = (events.iter().enumerate())
            .filter(|(_, (event, span))| is_heading(event) && is_cut(span.start))
            .map(|(event, (_, span))| Cut { offset: span.start, event })
            .collect();
        Some(Self { text: text.to_owned(), events, cuts, definitions })
    }

    /// The last cut above which `edited` has the same text, and the first below which it has.
    fn cuts_around_edit(&self, edited: &str) -> (Cut, Cut) {
        let above = self.cuts.partition_point(|cut| edited.starts_with(&self.text[..=cut.offset]));
        let from = self.cuts[..above].last().copied().unwrap_or(Cut { offset: 0, event: 0 });
        let (later, rest) = (&self.cuts[above..], &edited[from.offset..]);
        let below = later.partition_point(|cut| !rest.ends_with(&self.text[cut.offset - ABOVE_HEADING.len()..]));
        (from, later.get(below).copied().unwrap_or(Cut { offset: self.text.len(), event: self.events.len() }))
    }
}

/// `None` if the parser gave up on the reference links of `source`.
fn owned_events<'a>(events: impl Iterator<Item = Located<'a>>, source: &str) -> Option<Vec<Located<'static>>> {
    let events: Vec<_> = events.map(|(event, span)| (event.into_static(), span)).collect();
    (events.iter().map(|(event, _)| expansion(event)).sum::<usize>() < budget(source)).then_some(events)
}

fn is_heading(event: &Event) -> bool {
    matches!(event, Event::Start(Tag::Heading { .. }))
}

/// With a character reference for all that markdown could take for syntax.
fn escaped(text: &str) -> String {
    let is_syntax = |c: char| matches!(c, '<' | '>' | '"' | '&' | '\\' | '\n' | '\r');
    text.chars().map(|c| if is_syntax(c) { format!("&#{};", u32::from(c)) } else { c.into() }).collect()
}

fn moved(span: &Range<usize>, distance: isize) -> Range<usize> {
    span.start.wrapping_add_signed(distance)..span.end.wrapping_add_signed(distance)
}

/// A clone that copies none of the common kinds of text.
fn borrowed<'a>(event: &'a Event<'a>) -> Event<'a> {
    match event {
        Event::Text(text) => Event::Text(CowStr::Borrowed(text)),
        Event::Code(text) => Event::Code(CowStr::Borrowed(text)),
        Event::Start(Tag::Link { link_type, dest_url, title, id }) => Event::Start(Tag::Link {
            link_type: *link_type,
            dest_url: CowStr::Borrowed(dest_url),
            title: CowStr::Borrowed(title),
            id: CowStr::Borrowed(id),
        }),
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    const PIECES: &[&str] = &[
        "\n\n## 1.0\n",
        "\n\n### Fixed\n\n",
        "\n\n#1\n===\n",
        "\n",
        "\n\n",
        "#",
        "é *a",
        "- a [ß] `b`\n",
        "  - [t][SS]\n",
        "1. a\n",
        "    a\n",
        "> a\n",
        "a | b\n- | -\n",
        "---\n",
        "```\n",
        "  ~~~\n",
        "<pre>",
        "</pre>",
        "<div>\n",
        "<!--",
        "-->",
        "\n\n[ß]: <a\\>&amp;> 'b\n\"'\n",
        "\n\n[SS]: c\n",
        "[^1]",
        "\n\n[^1]: a\n",
    ];

    fn whole(text: &str) -> Vec<Located<'_>> {
        parser(text).into_offset_iter().collect()
    }

    #[test]
    fn only_the_edited_section_is_parsed_again() {
        let text = |word: &str| {
            let section = |number| format!("## {number}\n\n- {} [a]\n\n", if number == 5 { word } else { "Fix" });
            (0..10).map(section).collect::<String>() + "[a]: b.md"
        };
        let edited = text("Remove");
        let again = Reparsed::of(&edited, Reparsed::of(&text("Add"), None).as_ref()).unwrap();
        assert_eq!(again.replacement[0].1.start, edited.find("## 5").unwrap());
        assert_eq!(again.replacement.last().unwrap().1.end, edited.find("## 6").unwrap());
        assert_eq!(again.events().collect::<Vec<_>>(), whole(&edited));
    }

    proptest! {
        #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn any_edits_give_the_events_of_a_whole_parse(
            mut pieces in prop::collection::vec(prop_oneof![select(&PIECES[..2]), select(PIECES), select(PIECES)], 1..80),
            edits in prop::collection::vec((any::<Index>(), 0..3_usize, prop::collection::vec(select(PIECES), 0..3)), 1..4),
        ) {
            let mut last = Reparsed::of(&pieces.concat(), None);
            for (at, removed, added) in edits {
                let at = at.index(pieces.len() + 1);
                pieces.splice(at..pieces.len().min(at + removed), added);
                let text = pieces.concat();
                last = Reparsed::of(&text, last.as_ref());
                prop_assert_eq!(last.as_ref().unwrap().events().collect::<Vec<_>>(), whole(&text), "{}", text);
            }
        }
    }
}
