//! What an upgrade does to the reader's own files, in words: as markdown, as one line, and as GitHub's annotations.
//! browser/upgrade/findings.js has the same words for the page.

use std::collections::BTreeSet;

use crate::link::Catalog;
use crate::link::guide::{Effect, Impact};
use crate::model::{counted, escape_markdown};
use crate::render::json::version;
use crate::uses::{Found, Skip, Uses, Verdict};

const MOST_PLACES: usize = 10;
const MOST_SKIPPED: usize = 3;

/// The blocks of the part "In your files".
pub fn markdown(catalog: &Catalog, uses: &Uses) -> Vec<String> {
    let mut blocks = vec![verdict(uses), coverage(uses)];
    let skipped = uses.skipped.iter().map(|(reason, paths)| {
        let shown: Vec<String> = paths.iter().take(MOST_SKIPPED).map(|path| code(path)).collect();
        format!("- {}: {}{}", skip_label(*reason), shown.join(", "), more(" ", paths.len(), MOST_SKIPPED))
    });
    blocks.push(skipped.collect::<Vec<_>>().join("\n"));
    for (title, fails) in [("Will break", true), ("To look at", false)] {
        let mut lists: Vec<Vec<&Found>> =
            uses.affected.iter().map(|affected| affected.places.iter().collect()).collect();
        lists.iter_mut().for_each(|places| places.retain(|place| place.fails() == fails));
        let entries: Vec<String> = lists.iter().filter_map(|places| entry(catalog, uses, places)).collect();
        if !entries.is_empty() {
            blocks.extend([format!("### {title}"), entries.join("\n")]);
        }
    }
    blocks
}

/// One name in one list: what happens to it, the sentences that say so, and its places.
fn entry(catalog: &Catalog, uses: &Uses, places: &[&Found]) -> Option<String> {
    let gravest = &uses.impacts[places.iter().min_by_key(|place| place.rank())?.impact];
    let name = code(&catalog.names[gravest.name].name);
    let successor = successor(gravest).map(|successor| format!(" Use {} instead.", code(successor)));
    let mut lines = vec![format!("- [ ] {name}: {}.{}", effect_label(gravest.effect), successor.unwrap_or_default())];
    for impact in places.iter().map(|place| place.impact).collect::<BTreeSet<_>>() {
        let impact = &uses.impacts[impact];
        let quote = format!("  > **{}** {}", version(catalog, impact.release), as_markdown(sentence(catalog, impact)));
        if !lines.contains(&quote) {
            lines.extend((lines.len() > 1).then(|| "  >".to_owned()));
            lines.push(quote);
        }
    }
    lines.extend(places.iter().take(MOST_PLACES).map(|place| {
        let doubt = doubt_label(place.verdict).map(|doubt| format!(" ({doubt})")).unwrap_or_default();
        format!("  - {} {}{doubt}", code(&format!("{}:{}", place.file, place.line)), code(&place.text))
    }));
    Some(lines.join("\n") + &more("\n  - ", places.len(), MOST_PLACES))
}

fn verdict(uses: &Uses) -> String {
    let (failing, others) = counts(uses);
    match (uses.files_read, failing) {
        (0, _) => "**No file could be read, so nothing was checked.**".into(),
        (_, 0) => format!("**No place was found that will break.** To look at: {others}."),
        _ => format!("**{} will break.** To look at: {others}.", counted(failing, "place")),
    }
}

fn coverage(uses: &Uses) -> String {
    let skipped = uses.skipped.values().map(Vec::len).sum::<usize>();
    format!(
        "This is a search for the names in the notes, so read the checklists too. Breaking notes that name nothing: {}. \
         Files read: {}. Files and folders skipped: {skipped}.",
        uses.nameless, uses.files_read
    )
}

/// What `--check` ends with.
pub fn summary(uses: &Uses) -> String {
    let (failing, others) = counts(uses);
    let (folders, files): (Vec<_>, Vec<_>) = uses.skipped.values().flatten().partition(|path| path.ends_with('/'));
    let ending = |count: usize| if count == 1 { "s" } else { "" };
    let folders = if folders.is_empty() { String::new() } else { format!(" and {}", counted(folders.len(), "folder")) };
    format!(
        "{} fail{}, {others} to look at, {} name{} nothing, {} read, {}{folders} skipped",
        counted(failing, "place"),
        ending(failing),
        counted(uses.nameless, "breaking note"),
        ending(uses.nameless),
        counted(uses.files_read, "file"),
        counted(files.len(), "file"),
    )
}

/// A workflow command for each place, the failing ones first, since GitHub shows only the first few.
pub fn annotations(catalog: &Catalog, uses: &Uses) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let mut places: Vec<&Found> = uses.places().collect();
    places.sort_by_key(|place| !place.fails());
    let annotation = |place: &Found| {
        let impact = &uses.impacts[place.impact];
        let level = if place.fails() { "error" } else { "warning" };
        let doubt = doubt_label(place.verdict).map(|doubt| format!(" ({doubt})")).unwrap_or_default();
        let title = format!("{}: {}{doubt}", effect_label(impact.effect), catalog.names[impact.name].name);
        let successor = successor(impact).map(|successor| format!("\nUse `{successor}` instead.")).unwrap_or_default();
        let release = format!("{} {}", catalog.product_of(impact.release), version(catalog, impact.release));
        let message = data(&format!("{release}: {}{successor}", sentence(catalog, impact)));
        format!("::{level} file={},line={},title={}::{message}\n", property(&place.file), place.line, property(&title))
    };
    places.into_iter().map(annotation).chain([format!("::notice::{}\n", summary(uses))]).collect()
}

/// How many places fail, and how many do not.
fn counts(uses: &Uses) -> (usize, usize) {
    let failing = uses.places().filter(|place| place.fails()).count();
    (failing, uses.places().count() - failing)
}

pub fn successor<'a>(impact: &Impact<'a>) -> Option<&'a str> {
    impact.said?.successor.as_deref()
}

/// The words that decided. Of a warning that only names the name, that is the sentence that does.
pub fn sentence<'a>(catalog: &'a Catalog, impact: &Impact<'a>) -> &'a str {
    let of_note = || {
        let mut sentences = catalog.note(impact.note?).text.lines().flat_map(|line| line.split_inclusive(". "));
        let first = sentences.clone().next();
        sentences.find(|sentence| sentence.contains(catalog.names[impact.name].name.as_str())).or(first)
    };
    impact.said.map(|said| &*said.sentence).or_else(of_note).unwrap_or_default().trim()
}

/// Only its backticks are markup.
fn as_markdown(sentence: &str) -> String {
    let pieces = sentence.split('`').enumerate();
    pieces.map(|(at, piece)| if at % 2 == 0 { escape_markdown(piece) } else { code(piece) }).collect()
}

/// In code font, or as plain text where it would end the code span.
fn code(text: &str) -> String {
    if text.is_empty() || text.contains(['`', '\n']) { escape_markdown(text) } else { format!("`{text}`") }
}

fn more(lead: &str, count: usize, shown: usize) -> String {
    if count > shown { format!("{lead}and {} more", count - shown) } else { String::new() }
}

fn effect_label(effect: Effect) -> &'static str {
    match effect {
        Effect::Removed => "Removed",
        Effect::Due => "Due for removal",
        Effect::Renamed => "Renamed",
        Effect::Deprecated => "Deprecated",
        Effect::Changed => "Changed",
        Effect::Action => "Action required",
        Effect::MayBreak => "May break",
    }
}

fn doubt_label(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::Guarded => Some("behind a guard"),
        Verdict::Platform => Some("only on some platforms"),
        Verdict::Unsure => Some("may be a namesake"),
        Verdict::Elsewhere => Some("the notes say this of another use"),
        Verdict::Prose => Some("in documentation"),
        Verdict::Sure | Verdict::Likely | Verdict::Defines | Verdict::No => None,
    }
}

fn skip_label(reason: Skip) -> &'static str {
    match reason {
        Skip::Unreadable => "Could not be read",
        Skip::Large => "Too large",
        Skip::Archive => "Archives, to unpack first",
        Skip::Ignored => "Named by an ignore file",
        Skip::Vendored => "Installed or vendored code",
        Skip::Generated => "Generated",
        Skip::Changelog => "Changelogs",
        Skip::Binary => "Not text",
    }
}
