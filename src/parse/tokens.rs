//! Cuts a paragraph into the pieces that an attribution is made of.

use std::ops::Range;

use crate::model::{Reference, ReferenceKind, is_among};
use crate::parse::markdown::{IMAGE, Line, Span, SpanKind};
use crate::parse::references::{self, is_boundary};
use crate::parse::vocabulary::connectors::REFERENCE_WORDS;
use crate::parse::vocabulary::people::NameClue;
use crate::parse::vocabulary::{Words, words};

const LONGEST_TAG: usize = 600;
/// Few lines have more tokens than this allows for.
const BYTES_PER_TOKEN: usize = 4;

pub struct Token<'a> {
    pub kind: TokenKind<'a>,
    pub range: Range<usize>,
}

pub enum TokenKind<'a> {
    Word(&'a str),
    Reference(Box<Reference>),
    /// A link to a pull request whose text is part of the sentence, or to an issue, as in `[BUG #12](…)`.
    Citation(Box<Reference>),
    Mention(&'a str, Written),
    /// The names in `[SIG A, B and C]`.
    Sigs(&'a str),
    /// `[breaking]` or `**breaking**`, which the note's flag shows.
    Flag,
    Open,
    Close,
    Punctuation(char),
    /// A link to anything else.
    Link,
    /// Code or an image.
    Other,
}

impl<'a> Token<'a> {
    pub fn word(&self) -> Option<&'a str> {
        if let TokenKind::Word(word) = self.kind { Some(word) } else { None }
    }

    pub fn is_reference(&self) -> bool {
        matches!(self.kind, TokenKind::Reference(_))
    }

    pub fn is_linked_pull(&self) -> bool {
        matches!(&self.kind, TokenKind::Reference(reference) if reference.kind == ReferenceKind::Pull && reference.url.is_some())
    }

    pub fn is_mention(&self) -> bool {
        matches!(self.kind, TokenKind::Mention(..))
    }

    pub fn is_punctuation(&self) -> bool {
        matches!(self.kind, TokenKind::Punctuation(_))
    }

    /// A sign that code has and sentences do not.
    pub fn is_code_mark(&self) -> bool {
        matches!(self.kind, TokenKind::Punctuation('{' | '}' | '=' | '$' | '\\' | '%'))
    }

    pub fn is(&self, mark: char) -> bool {
        matches!(self.kind, TokenKind::Punctuation(found) if found == mark)
    }

    pub fn is_close(&self) -> bool {
        matches!(self.kind, TokenKind::Close)
    }

    pub fn is_in(&self, words: &Words) -> bool {
        self.word().is_some_and(|word| words.has(word))
    }

    pub fn ends_clause(&self) -> bool {
        matches!(self.kind, TokenKind::Punctuation('.' | ';'))
    }

    /// Whether `tokens` start with "#12 issue by", after which stands who reported it.
    pub fn is_issue_by(tokens: &[Token]) -> bool {
        matches!(tokens, [number, kind, by, ..]
            if number.is_reference() && (kind.word(), by.word()) == (Some("issue"), Some("by")))
    }
}

/// The words before the handle at `index`, nearest first, skipping other handles of the same list.
pub fn words_before<'a>(tokens: &[Token<'a>], index: usize) -> impl Iterator<Item = &'a str> {
    let near = tokens[..index].iter().rev().take(12).take_while(|token| !token.ends_clause());
    near.filter_map(Token::word).filter(|word| !matches!(*word, "and" | "to" | "you" | "of"))
}

/// How a person is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Written {
    /// `@ana`
    Bare,
    /// `[@ana](https://example.org/ana)`
    Linked,
    /// In code, or as a link to a profile with no `@`: a handle only after "by" or "thanks".
    Doubtful,
    /// Not a handle, but a person's name.
    Name(NameClue),
}

/// The two numbers of a link whose text and address disagree.
pub struct Mismatch {
    pub shown: u64,
    pub linked: u64,
}

pub fn tokenize<'a>(line: &'a Line, mismatches: &mut Vec<Mismatch>) -> Vec<Token<'a>> {
    let text = line.text.as_str();
    let mut tokens = Vec::with_capacity(text.len() / BYTES_PER_TOKEN);
    let mut at = 0;
    for span in &line.spans {
        let is_token = span.kind != SpanKind::Emphasis || text[span.range.clone()].eq_ignore_ascii_case("breaking");
        if !is_token || span.range.is_empty() {
            continue;
        }
        at = push_text(&mut tokens, text, at..span.range.start);
        if at > span.range.start {
            continue;
        }
        tokens.push(Token { kind: of_span(span, text, mismatches), range: span.range.clone() });
        at = span.range.end;
    }
    push_text(&mut tokens, text, at..text.len());
    tokens
}

/// Pushes the tokens of a part of the line that has no link or code. Returns where they end, which may be past it.
fn push_text<'a>(tokens: &mut Vec<Token<'a>>, line: &'a str, part: Range<usize>) -> usize {
    let (text, mut at) = (&line[..part.end], part.start);
    while let Some(rest) = text.as_bytes().get(at..).filter(|rest| !rest.is_empty()) {
        let letters = rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        // Most of any line is plain words, each with a space after it.
        if rest.get(letters) == Some(&b' ') {
            if letters > 0 {
                tokens.push(Token { kind: TokenKind::Word(&text[at..at + letters]), range: at..at + letters });
            }
            at += letters + 1;
        } else {
            let (kind, length) = of_text(&text[at..], &text[..at]);
            if let Some(kind) = kind {
                tokens.push(Token { kind, range: at..at + length });
            }
            at += length;
        }
    }
    at
}

/// The token that `text` starts with, or `None` for white space, and its length.
fn of_text<'a>(text: &'a str, before: &str) -> (Option<TokenKind<'a>>, usize) {
    let first = text.chars().next().unwrap_or(' ');
    if first.is_whitespace() {
        return (None, first.len_utf8());
    }
    let is_word = first.is_alphanumeric();
    let length = if is_word { word_length(text) } else { first.len_utf8() };
    let (written, after) = text.split_at(length);
    if first.is_ascii_digit()
        && let Some(reference) = number_after_its_noun(written, before, after)
    {
        return (Some(TokenKind::Reference(reference.into())), length);
    }
    // Outside brackets, `owner/name@1a2b3c4` may be what a dependency is pinned to.
    let has_sigil = after.starts_with(['#', '!']) || (after.starts_with('@') && before.ends_with('('));
    let may_refer = (matches!(first, '#' | '!' | 'G' | 'g') && !after.starts_with('@')) || (is_word && has_sigil);
    if may_refer
        && is_boundary(before)
        && let Some((reference, length)) = references::scan_bare(text)
    {
        return (Some(TokenKind::Reference(reference.into())), length);
    }
    let kind = match first {
        _ if is_word => TokenKind::Word(written),
        '@' if is_boundary(before)
            && let Some((handle, length)) = references::scan_mention(text) =>
        {
            return (Some(TokenKind::Mention(handle, Written::Bare)), length);
        }
        '[' if let Some((tag, length)) = tag(text) => return (Some(tag), length),
        '(' | '[' | '（' | '【' => TokenKind::Open,
        ')' | ']' | '）' | '】' => TokenKind::Close,
        _ if text.starts_with(IMAGE) => TokenKind::Other,
        other => TokenKind::Punctuation(other),
    };
    (Some(kind), length)
}

/// A word may have marks inside it, as `k8s.io/api` has, but none at its end.
fn word_length(text: &str) -> usize {
    let mut length = 0;
    for (at, c) in text.char_indices() {
        if c.is_alphanumeric() {
            length = at + c.len_utf8();
        } else if !matches!(c, '-' | '_' | '.' | '/' | '\'') {
            break;
        }
    }
    length
}

/// The number in "(PR 12)" and "issue 12,", but not in "issue 12 requests".
fn number_after_its_noun(word: &str, before: &str, after: &str) -> Option<Reference> {
    if !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let noun = before.strip_suffix([' ', '\n']).unwrap_or_default();
    let has_noun = ["PR", "ull request", "ull Request", "issue", "Issue"].iter().any(|it| noun.ends_with(it));
    let next = after.strip_prefix([' ', '\n']).filter(|next| next.starts_with(char::is_lowercase));
    let goes_on = next.and_then(|next| words(next).next()).is_some_and(|it| !matches!(it, "by" | "from" | "reported"));
    if !has_noun || goes_on {
        return None;
    }
    references::scan_bare(&format!("#{word}")).map(|(reference, _)| reference)
}

/// `[breaking]` or `[SIG Node]` at the start of `text`, and its length.
fn tag(text: &str) -> Option<(TokenKind<'_>, usize)> {
    if text.get(..10).is_some_and(|start| start.eq_ignore_ascii_case("[breaking]")) {
        return Some((TokenKind::Flag, 10));
    }
    text.get(..5).filter(|start| start.eq_ignore_ascii_case("[sig ") || start.eq_ignore_ascii_case("[sig\n"))?;
    let end = text.bytes().take(LONGEST_TAG).position(|byte| byte == b']')?;
    Some((TokenKind::Sigs(&text[5..end]), end + 1))
}

fn of_span<'a>(span: &Span<'a>, text: &'a str, mismatches: &mut Vec<Mismatch>) -> TokenKind<'a> {
    let label = text[span.range.clone()].trim().trim_start_matches(['(', '[']).trim_end_matches(')');
    let mention =
        references::scan_mention(label).filter(|(_, length)| *length == label.len()).map(|(handle, _)| handle);
    let url = match span.kind {
        SpanKind::Link(url) => url,
        SpanKind::Emphasis => return TokenKind::Flag,
        SpanKind::Code => {
            return mention.map_or(TokenKind::Other, |handle| TokenKind::Mention(handle, Written::Doubtful));
        }
    };
    if let Some(handle) = mention {
        return TokenKind::Mention(handle, Written::Linked);
    }
    let bare =
        references::scan_bare(label).filter(|(_, length)| *length == label.len()).map(|(reference, _)| reference);
    let Some(reference) = references::of_url(url) else {
        let has_own_line = text[..span.range.start].ends_with('\n')
            && text[span.range.end..].chars().next().is_none_or(|next| next == '\n');
        return match (bare, profile(url)) {
            (Some(bare), _) => TokenKind::Reference(in_other_tracker(bare, url).into()),
            (None, Some(handle)) if is_full_name(label) || has_own_line => TokenKind::Mention(handle, Written::Linked),
            (None, Some(handle)) => TokenKind::Mention(handle, Written::Doubtful),
            (None, None) => TokenKind::Link,
        };
    };
    if let Some(bare) =
        bare.as_ref().filter(|bare| bare.number != reference.number && reference.kind != ReferenceKind::Commit)
    {
        mismatches.push(Mismatch { shown: bare.number, linked: reference.number });
    }
    let is_number = |word: &str| word.parse() == Ok(reference.number) || references::is_hash(word);
    let is_label =
        |word: &str| is_number(word) || REFERENCE_WORDS.has(word) || is_among(word, &["issue", "commit", "merge"]);
    // As in `parser#12`, where only the address names the owner.
    let is_qualified = || label.rsplit_once('#').is_some_and(|(name, number)| !name.contains(' ') && is_number(number));
    match reference.kind {
        _ if bare.is_some() || is_qualified() || url.ends_with(label) || words(label).all(is_label) => {
            TokenKind::Reference(reference.into())
        }
        ReferenceKind::Pull => TokenKind::Citation(reference.into()),
        ReferenceKind::Issue if words(label).any(is_label) => TokenKind::Citation(reference.into()),
        _ => TokenKind::Link,
    }
}

/// `[#12](https://bugs.example.org/12)` is that tracker's number, not the repository's.
fn in_other_tracker(bare: Reference, url: &str) -> Reference {
    let Some(address) = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://")) else { return bare };
    let tracker = address.rsplit('@').next().unwrap_or(address).trim_end_matches(|c: char| !c.is_alphabetic());
    Reference { repo: Some(tracker.to_lowercase().into()), url: Some(url.into()), ..bare }
}

fn is_full_name(label: &str) -> bool {
    label.split_once(' ').is_some_and(|(first, rest)| {
        [first, rest.rsplit(' ').next().unwrap_or(rest)].iter().all(|name| name.starts_with(char::is_uppercase))
    })
}

/// The handle in a forge's address of a person.
fn profile(url: &str) -> Option<&str> {
    let (host, handle) = url.strip_prefix("https://")?.trim_end_matches('/').split_once('/')?;
    let is_forge = ["github", "gitlab", "gitea", "codeberg"].iter().any(|forge| host.contains(forge));
    (is_forge
        && !handle.is_empty()
        && handle.bytes().all(|b| b.is_ascii_alphanumeric() || matches!(b, b'-' | b'_' | b'.')))
    .then_some(handle)
}

/// A hash with no link. It has digits and letters, where `1000000` and `defaced` do not.
pub fn commit(word: &str) -> Option<Reference> {
    let is_mixed = word.contains(|c: char| c.is_ascii_digit()) && word.contains(|c: char| c.is_ascii_alphabetic());
    (references::is_hash(word) && word.len() <= 40 && is_mixed).then(|| Reference {
        kind: ReferenceKind::Commit,
        repo: None,
        number: 0,
        label: word.into(),
        url: None,
    })
}
