//! Removes the e-mail addresses of authors from the text, so that no later step can publish one.
//!
//! An address that the reader is to write to stays. So does a name that only looks like one: `zlib@openssh.com`.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use pulldown_cmark::{Event, Tag};
use regex::{Captures, Regex};

use crate::parse::markdown;
use crate::parse::vocabulary::people::{Shape, is_capitalised, shape_of};
use crate::parse::vocabulary::{DANGLING, Words, words};

const SPELT_AT: &str = r" (?:at|AT) | ?\\?[\[(](?:at|AT)\\?[\])] ?";
const SPELT_DOT: &str = r" (?:dot|DOT) | ?\\?[\[(](?:dot|DOT)\\?[\])] ?";
static SPELT_SIGN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(&format!("({SPELT_AT})|{SPELT_DOT}")).expect("a valid pattern"));
static AT_WORDS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    AhoCorasick::new([" at ", " AT ", "[at]", "[AT]", "[at\\", "[AT\\", "(at)", "(AT)"])
        .expect("few and short patterns")
});

/// An address with the brackets or the link around it.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    let address = r"[A-Za-z0-9À-ɏ][A-Za-z0-9À-ɏ._+%\\-]*@(?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,}";
    let dot = format!(r"(?:\.|{SPELT_DOT})");
    let spelt = format!(
        r"[A-Za-z0-9](?:[A-Za-z0-9_+\\-]|{dot})*(?:{SPELT_AT})(?:[A-Za-z0-9-]+{dot})+(?:com|org|net|edu|gov|info|dev|[a-z]{{2}})(?-u:\b)"
    );
    let (open, close) = (r"(?:\\?[<(\[]|&lt;)", r"(?:\\?[>)\]]|&gt;)");
    let forms = [
        format!(r"\[(?<label>[^\[\]]*)\]\(<?(?:mailto:)?{address}>?\)"),
        format!(r#"<a href=["']mailto:{address}["'][^<>]*>(?<content>[^<>]*)</a>"#),
        format!(r"^\[(?<defined>[^\[\]]*)\]: <?mailto:{address}>?$"),
        format!(r"(?<open>{open})(?:mailto:)?(?:{address}|{spelt}){close}"),
        format!("{address}|{spelt}"),
    ];
    Regex::new(&forms.join("|")).expect("a valid pattern")
});

/// How far before an address its owner is looked for, in bytes.
const CONTEXT: usize = 60;
static CREDITS: Words = Words::new(
    "thanks thx kudos credit credits courtesy author authors authored contributed contribution patch patches reported \
     report submitted suggested found spotted fixed signed reviewed tested",
);
static CREDIT_JOINERS: Words = Words::new("to by of from off and");
static INVITATIONS: Words = Words::new("contact email mail sent write address e.g example list here us me");
/// What stands before the `@` of a team's or a made-up address.
static NO_PERSONS: Words = Words::new(
    "security support info help contact sales hello team bugs dev users announce admin root noreply git user you name foo",
);

pub fn remove(text: &str) -> Option<String> {
    // Most `@` open a handle, and most files need no search.
    let follows_word =
        |at: &usize| text.as_bytes()[..*at].last().is_some_and(|last| last.is_ascii_alphanumeric() || !last.is_ascii());
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    let mut done = 0;
    let mut signs: Vec<usize> = memchr::memchr_iter(b'@', text.as_bytes()).filter(follows_word).collect();
    signs.extend(AT_WORDS.find_iter(text).map(|word| word.start()).filter(|at| is_spelt_sign(text, *at)));
    signs.sort_unstable();
    for at in signs {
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

/// Whether the "at" here is surely an `@`, unlike that of "hosted at example.org" and "stop at the dot in names".
fn is_spelt_sign(text: &str, at: usize) -> bool {
    let (mut before, mut after) = (context(text, at).rsplit(' '), text[at + 1..].split(' ').skip(1));
    let is_in_angles = before.next().is_some_and(|user| user.contains('<') || user.contains("&lt;"));
    let is_host = after.next().is_some_and(|host| !DANGLING.has(host));
    let has_dot = [before.next(), after.next()].iter().flatten().any(|word| word.eq_ignore_ascii_case("dot"));
    !text[at..].starts_with(' ') || (is_host && (is_in_angles || has_dot))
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
    let mut written = Cow::Borrowed(whole.as_str());
    if !written.contains('@') {
        AT_WORDS.find(&*written).filter(|word| is_spelt_sign(text, place.start + word.start()))?;
        written =
            SPELT_SIGN.replace_all(whole.as_str(), |sign: &Captures| if sign.get(1).is_some() { "@" } else { "." });
    }
    let (user, domain) = written.rsplit_once('@')?;
    let user = user.rsplit(['<', '(', '[', ':', ';']).next()?;
    let domain = domain.split(|c: char| !c.is_ascii_alphanumeric() && !".-".contains(c)).next()?;
    // In `ssh://ann@example.org` it is part of something else, and SSH names its extensions like addresses.
    if before.ends_with(['/', '=']) || after.starts_with('/') || domain.contains("ssh.") {
        return None;
    }
    let nearest = || words(before).rev();
    let last = nearest().next().unwrap_or_default();
    let is_credited = nearest().find(|word| !CREDIT_JOINERS.has(word)).is_some_and(|word| CREDITS.has(word))
        || (matches!(last, "by" | "By" | "from" | "From")
            && !words(last_line(before)).rev().take(4).any(|word| INVITATIONS.has(word)));
    // The sentence leads up to it, as in "write to", so it is what the note is about.
    let is_object = DANGLING.has(last) || INVITATIONS.has(last) || before.trim_end().ends_with([':', '=']);
    let is_bracketed = found.name("open").is_some() || after.starts_with([')', ']']);
    let up_to_name = before.trim_end_matches([' ', '\n', '-', '–', ',']);
    let has_name = !is_object
        && is_full_name(
            up_to_name.rmatch_indices([' ', '(', '[', '\n']).nth(1).map_or(up_to_name, |(at, _)| &up_to_name[at + 1..]),
        );
    if NO_PERSONS.has(user) && !(has_name && is_bracketed) {
        return None;
    }
    if let Some(label) = ["label", "content", "defined"].iter().find_map(|form| found.name(form)) {
        let label = label.as_str();
        let is_name = label.split(' ').all(|word| is_capitalised(word) && !INVITATIONS.has(word));
        let is_nickname = !label.contains(' ') && !INVITATIONS.has(label) && !is_object;
        let shown = if found.name("defined").is_some() {
            ""
        } else if label.contains('@') {
            user
        } else {
            label
        };
        return (is_credited || is_name || is_nickname).then(|| (place, shown.to_owned()));
    }
    // With no name beside it, the part before the `@` is all that tells who it is.
    if is_credited {
        return Some((place, user.to_owned()));
    }
    let is_in_angles = found.name("open").is_some_and(|open| open.as_str().ends_with(['<', ';']));
    let is_thanked = is_capitalised(last) && nearest().take(5).any(|word| CREDITS.has(word));
    let follows_word = !last.is_empty() && before.trim_end().trim_end_matches('.').ends_with(last);
    if has_name || (!is_object && follows_word && (is_in_angles || is_thanked)) {
        let start = text[..place.start].trim_end_matches([' ', '-', '–', ',']).len();
        return Some((if start <= line_start { place } else { start..place.end }, String::new()));
    }
    (is_bracketed && !is_object).then(|| (place, written.replace(domain, "…")))
}

fn is_full_name(text: &str) -> bool {
    matches!(shape_of(text), Some(Shape::Personal | Shape::Capitalised))
}
