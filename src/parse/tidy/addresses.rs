//! Removes the e-mail addresses of authors from the text, so that no later step can publish one.
//!
//! An address that the reader is to write to stays. So does a name that only looks like one: `zlib@openssh.com`.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Tag};
use regex::{Captures, Regex};

use crate::parse::markdown;
use crate::parse::references::ADDRESS_MARK;
use crate::parse::vocabulary::people::is_capitalised;
use crate::parse::vocabulary::{DANGLING, Words, words};

/// An address with the brackets or the link around it.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    let address = r"[A-Za-z0-9][A-Za-z0-9._+%\\-]*@(?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,}";
    let (open, close) = (r"(?:\\?[<(\[]|&lt;)", r"(?:\\?[>)\]]|&gt;)");
    let linked = format!(r"\[(?<name>[^\[\]]*)\]\(<?mailto:{address}>?\)");
    Regex::new(&format!(r"{linked}|(?<open>{open})(?:mailto:)?{address}{close}|{address}")).expect("a valid pattern")
});

/// How far before an address its owner is looked for, in bytes.
const CONTEXT: usize = 60;
static CREDITS: Words = Words::new(
    "thanks thx kudos credit credits courtesy author authors authored contributed contribution patch patches reported \
     report submitted suggested found spotted fixed signed reviewed tested",
);
static CREDIT_JOINERS: Words = Words::new("to by of from off and");
static INVITATIONS: Words = Words::new("contact email mail write address e.g example list");
/// What stands before the `@` of a team's or a made-up address.
static NO_PERSONS: Words = Words::new(
    "security support info help contact sales hello team bugs dev users announce admin root noreply git user you name foo",
);

pub fn remove(text: &str) -> Option<String> {
    // Most `@` open a handle, and most files need no search.
    let follows_word = |at: &usize| text.as_bytes()[..*at].last().is_some_and(u8::is_ascii_alphanumeric);
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    let mut done = 0;
    for at in memchr::memchr_iter(b'@', text.as_bytes()).filter(follows_word) {
        let Some(before) = text.get(done..at) else { continue };
        let start = before.rfind('\n').map_or(done, |line_end| done + line_end + 1);
        done = text[at..].find('\n').map_or(text.len(), |length| at + length);
        edits.extend(ADDRESS.captures_iter(&text[start..done]).filter_map(|found| edit(text, start, &found)));
    }
    let last = edits.last()?.0.end;
    let events = markdown::parser(text).into_offset_iter().take_while(|(_, span)| span.start < last);
    let is_code = |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
    let mut code = events.filter(|(event, _)| is_code(event)).map(|(_, span)| span).peekable();
    let (mut kept, mut done) = (String::with_capacity(text.len()), 0);
    for (place, new) in edits {
        while code.next_if(|span| span.end < place.end).is_some() {}
        // A commit's message is often quoted as code, with its `Co-authored-by:` lines.
        let is_trailer =
            ["-by: ", "-By: ", "Author: "].iter().any(|key| last_line(context(text, place.start)).contains(key));
        if is_trailer || code.peek().is_none_or(|span| span.start >= place.end) {
            kept.extend([&text[done..place.start.max(done)], &new]);
            done = place.end;
        }
    }
    Some(kept + &text[done..])
}

fn context(text: &str, address: usize) -> &str {
    &text[text.floor_char_boundary(address.saturating_sub(CONTEXT))..address]
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or(text)
}

/// What to put in the place of an address that is an author's. `found` is in the line that starts at `line_start`.
fn edit(text: &str, line_start: usize, found: &Captures) -> Option<(Range<usize>, String)> {
    let whole = found.get(0)?;
    let place = line_start + whole.start()..line_start + whole.end();
    let (before, after) = (context(text, place.start), &text[place.end..]);
    let user = whole.as_str().rsplit_once('@')?.0.rsplit(['<', '(', '[', ':', ';']).next()?;
    // In `ssh://ann@example.org` and `ann@example.org:repo` it is part of something else.
    if NO_PERSONS.has(user) || before.ends_with(['/', '=']) || after.starts_with('/') {
        return None;
    }
    let is_name = |text: &str| text.split_whitespace().all(|word| is_capitalised(word) && !INVITATIONS.has(word));
    let nearest = || words(before).rev();
    let is_credited = before.trim_end().ends_with("(by")
        || nearest().find(|word| !CREDIT_JOINERS.has(word)).is_some_and(|word| CREDITS.has(word));
    if let Some(name) = found.name("name").map(|name| name.as_str()) {
        let shown = if name.contains('@') { user } else { name };
        return (is_credited || is_name(name)).then(|| (place, shown.to_owned()));
    }
    // With no name beside it, the part before the `@` is all that tells who it is.
    if is_credited {
        return Some((place, user.to_owned()));
    }
    let last = nearest().next().filter(|last| !DANGLING.has(last) && !INVITATIONS.has(last));
    let last = last.filter(|_| !before.trim_end().ends_with([':', '=']))?;
    let is_in_angles = found.name("open").is_some_and(|open| open.as_str().ends_with(['<', ';']));
    // In "Add Zlib (zlib@openssh.com)" a verb and a thing look like a name, but they open the note.
    let name_length = nearest().take_while(|word| is_name(word) && !word.contains(char::is_numeric)).count();
    let words_on_line = words(last_line(before)).count();
    let has_name = name_length > 1 && name_length != words_on_line;
    let is_thanked = nearest().take(5).any(|word| CREDITS.has(word));
    if !(is_in_angles || has_name || (is_thanked && is_name(last))) {
        return None;
    }
    // Where a name ends a phrase, the address was a sign that it is a person's.
    let is_heading = text[line_start..].starts_with('#');
    let mark =
        if is_name(last) && !is_heading && !after.starts_with(' ') { ADDRESS_MARK.to_string() } else { String::new() };
    let start = text[..place.start].trim_end_matches(' ').len();
    let opens_line = start <= line_start;
    Some((if opens_line { place } else { start..place.end }, mark))
}
