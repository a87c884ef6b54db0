//! The labels that a note opens with, and the names of SIGs and components in labels and headings.

use crate::model::{Kind, Topic, TopicSource};
use crate::parse::markdown::{IMAGE, Line, SpanKind};
use crate::parse::vocabulary::{
    DANGLING, Meaning, NOT_IN_NAMES, Vocabulary, Words, asks_for_action, is_negation, is_placeholder, kind_of_verb,
    words,
};

const LONGEST_LABEL: usize = 48;
const MOST_LABELS: usize = 4;
static ABOUT_CHANGES: Words = Words::new("changes change improvements enhancements updates refresh support");

/// What `[BUGFIX] perf:`, `feat(cli)!:`, `**added:**` or an emoji say.
#[derive(Default)]
pub struct Labels {
    pub kind: Option<Kind>,
    pub action: bool,
    pub topics: Vec<Topic>,
    /// Where the text to show starts: a leading `[TAG]` is shown as a badge instead.
    pub shown_from: usize,
    /// Where the sentence starts.
    pub end: usize,
}

impl Labels {
    pub fn of(line: &Line, text: std::ops::Range<usize>, vocabulary: &Vocabulary) -> Self {
        let mut labels = Self { shown_from: text.start, end: text.start, ..Self::default() };
        let emphases =
            || line.spans.iter().filter(|span| span.kind == SpanKind::Emphasis && span.range.len() <= LONGEST_LABEL);
        let emphasis_at = |start: usize| emphases().find(|span| span.range.start == start).map(|span| span.range.end);
        labels.action = emphases().any(|span| is_stressed_warning(line, span.range.clone(), vocabulary));
        for _ in 0..MOST_LABELS {
            let (start, rest) = (labels.end, &line.text[labels.end..text.end]);
            let length = if let Some(meaning) = Vocabulary::emoji_meaning(rest) {
                labels.take(meaning);
                rest.find(|c: char| c.is_ascii() || c.is_alphanumeric()).unwrap_or(rest.len())
            } else if let Some(tag) = enclosed(rest, '[', ']') {
                let is_badge = labels.read(tag, vocabulary) && labels.shown_from == start && tag.len() <= 30;
                let after = rest[tag.len() + 2..].trim_start_matches([' ', ':']);
                labels.shown_from += if is_badge && !after.is_empty() { rest.len() - after.len() } else { 0 };
                rest.len() - after.len()
            } else if let Some(scope) =
                enclosed(rest, '(', ')').filter(|scope| emphasis_at(start) == Some(start + scope.len() + 2))
            {
                labels.read(scope, vocabulary);
                scope.len() + 2
            } else if let Some(end) =
                emphasis_at(start).filter(|end| *end <= text.end && is_kind_word(&line.text[start..*end], vocabulary))
            {
                labels.read(&line.text[start..end], vocabulary);
                rest.len() - line.text[end..text.end].trim_start_matches(':').len()
            } else if let Some((prefix, length)) = before_colon(rest) {
                // A template's "Breaking change: none" says nothing.
                if rest.len() == length || !is_placeholder(&rest[length..]) {
                    // The bang of `macro!` is no conventional commit's.
                    let is_code = line.spans.iter().any(|span| {
                        span.kind == SpanKind::Code && span.range.contains(&(start + prefix.len().saturating_sub(1)))
                    });
                    labels.read_prefix(if is_code { prefix.trim_end_matches('!') } else { prefix }, vocabulary);
                }
                length
            } else {
                break;
            };
            labels.end = text.end - rest[length..].trim_start().len();
        }
        labels
    }

    fn take(&mut self, meaning: Meaning) {
        self.kind = self.kind.or(meaning.kind);
        self.action |= meaning.action;
    }

    /// Whether the label names a kind or a need for action, rather than a component.
    fn read(&mut self, label: &str, vocabulary: &Vocabulary) -> bool {
        let meaning = vocabulary.meaning(label);
        if meaning.is_category {
            // Alone as a tag, "change" is a kind of its own.
            self.take(Meaning {
                kind: meaning.kind.or(label.eq_ignore_ascii_case("change").then_some(Kind::Change)),
                ..meaning
            });
            return meaning.action || self.kind.is_some();
        }
        // `KCP/CABPK` are two names, where `provider/docker` is one.
        let is_list = label.split('/').all(|name| name.starts_with(char::is_uppercase));
        self.topics.extend(
            label
                .split(|c| c == ',' || c == '，' || (c == '/' && is_list))
                .filter_map(|name| topic(name, TopicSource::Prefix)),
        );
        false
    }

    /// Also takes a conventional commit's `type(scope)!`.
    fn read_prefix(&mut self, prefix: &str, vocabulary: &Vocabulary) {
        let unmarked = prefix.trim_end_matches('!');
        let (name, scope) = unmarked.strip_suffix(')').and_then(|rest| rest.split_once('(')).unwrap_or((unmarked, ""));
        self.action |= unmarked != prefix && !name.contains(' ') && !name.starts_with(char::is_uppercase);
        if self.read(name, vocabulary) && !scope.is_empty() {
            let (kind, action) = (self.kind.take(), self.action);
            self.read(scope, vocabulary);
            // `docs(migration)` is about a guide, where `feat(breaking)` is a warning.
            self.action = action || asks_for_action(&format!("({scope})"));
            // `chore(deps)` is about dependencies, where `fix(docs)` is still a fix.
            self.kind = if kind == Some(Kind::Other) { self.kind.or(kind) } else { kind };
        }
    }
}

/// `**Fixed**` is a label even without a colon.
fn is_kind_word(text: &str, vocabulary: &Vocabulary) -> bool {
    let meaning = vocabulary.meaning(text);
    meaning.is_category && (meaning.kind.is_some() || meaning.action)
}

/// `**breaking**`, wherever it stands, unless the sentence denies it.
fn is_stressed_warning(line: &Line, range: std::ops::Range<usize>, vocabulary: &Vocabulary) -> bool {
    let meaning = vocabulary.meaning(&line.text[range.clone()]);
    meaning.is_category
        && meaning.action
        && !is_negation(&line.text[line.text.floor_char_boundary(range.start.saturating_sub(60))..range.start])
}

fn enclosed(text: &str, open: char, close: char) -> Option<&str> {
    let inside = text.strip_prefix(open)?;
    Some(&inside[..inside[..inside.floor_char_boundary(LONGEST_LABEL)].find(close)?])
}

/// The words before a colon near the start, and the length with the colon.
fn before_colon(text: &str) -> Option<(&str, usize)> {
    let (at, colon) = text[..text.floor_char_boundary(LONGEST_LABEL)].match_indices([':', '：']).next()?;
    let ends_label = colon != ":" || text[at + 1..].chars().next().is_none_or(char::is_whitespace);
    (ends_label && text[..at].split(' ').count() <= 4).then(|| (text[..at].trim(), at + colon.len()))
}

/// The SIG or component that a heading or a label names, if it is a name at all.
pub fn topic(text: &str, source: TopicSource) -> Option<Topic> {
    let text = text
        .split(" (")
        .next()?
        .trim_matches(|c: char| !c.is_alphanumeric() && !"+#@._".contains(c))
        .trim_end_matches('.');
    if let Some(name) = text
        .get(..4)
        .filter(|start| start.eq_ignore_ascii_case("sig ") || start.eq_ignore_ascii_case("sig-"))
        .map(|_| &text[4..])
    {
        // "SIG CLI introduces kubectl debug" is a sentence.
        let is_name =
            name.split(' ').count() <= 3 && name.split(' ').skip(1).all(|word| word.starts_with(char::is_uppercase));
        return is_name.then(|| Topic { name: name.into(), source: TopicSource::Sig });
    }
    let name =
        ["Package ", "package ", "Module ", "Crate "].iter().find_map(|kind| text.strip_prefix(kind)).unwrap_or(text);
    let mut parts: Vec<&str> = name.split_whitespace().collect();
    // "CLI improvements" are about the CLI.
    if parts.len() > 1 {
        parts.pop_if(|last| ABOUT_CHANGES.has(last));
    }
    let is_number = |part: &&str| {
        part.starts_with('#')
            || part.split('.').skip(1).any(|after| after.starts_with(|c: char| c.is_ascii_digit()))
            || part.parse::<u64>().is_ok()
    };
    let is_sentence = parts
        .iter()
        .any(|part| NOT_IN_NAMES.has(part) || (DANGLING.has(part) && *part != "and") || kind_of_verb(part).is_some());
    let is_name = (1..=3).contains(&parts.len()) && name.chars().count() <= 40 && words(name).next().is_some();
    let is_code = name.contains(['=', '"', '(', '{', '<', '?', ',', '*'])
        || ["CVE-", "://", IMAGE].iter().any(|part| name.contains(part));
    (is_name && !is_sentence && !is_code && !parts.iter().any(is_number))
        .then(|| Topic { name: parts.join(" ").into(), source })
}
