//! Finds the labels that a note opens with: `[BUGFIX] perf:`, `feat(cli)!:`, `**added:**` or an emoji.

use std::ops::Range;

use smallvec::SmallVec;

use super::topics::topic;
use crate::model::{Kind, Topic, TopicSource};
use crate::parse::claims::is_denial;
use crate::parse::markdown::{Line, SpanKind};
use crate::parse::rules::clues::{Label, LabelForm};
use crate::parse::rules::kind;
use crate::parse::vocabulary::{Vocabulary, is_placeholder};

const LONGEST_LABEL: usize = 48;
const LONGEST_BADGE: usize = 30;
const MOST_LABELS: usize = 4;

/// What stands before a note's sentence.
#[derive(Default)]
pub struct Opening<'a> {
    pub labels: SmallVec<[Label<'a>; 3]>,
    /// The labels that name a component.
    pub topics: Vec<Topic>,
    /// Where the first label starts, after any attribution.
    pub start: usize,
    /// Where the text to show starts: a leading `[TAG]` is shown as a badge instead.
    pub shown_from: usize,
    /// Where the sentence starts.
    pub end: usize,
}

impl<'a> Opening<'a> {
    /// `own` is the part of the note's first paragraph that is no attribution.
    pub fn of(line: &'a Line, own: Range<usize>, vocabulary: &Vocabulary) -> Self {
        let mut opening = Self { start: own.start, shown_from: own.start, end: own.start, ..Self::default() };
        for _ in 0..MOST_LABELS {
            let Some(length) = opening.read_next(line, own.end, vocabulary) else { break };
            opening.end = own.end - line.text[opening.end + length..own.end].trim_start().len();
        }
        for range in emphases(line) {
            let (text, before) = (&line.text[range.clone()], &line.text[..range.start]);
            let meaning = vocabulary.meaning(text);
            if meaning.is_category && !is_denial(before) {
                opening.labels.push(Label { form: LabelForm::Stressed, text, meaning });
            }
        }
        opening
    }

    /// Takes a stressed warning that opens a further paragraph or a nested item of the note.
    pub fn add_later(&mut self, line: &'a Line, vocabulary: &Vocabulary) {
        let Some(range) = emphases(line).next().filter(|range| range.start == 0) else { return };
        let (text, rest) = line.text.split_at(range.end);
        let meaning = vocabulary.meaning(text);
        if meaning.is_category && meaning.action && !is_placeholder(rest) {
            self.labels.push(Label { form: LabelForm::Stressed, text, meaning });
        }
    }

    /// Reads the label at `self.end`, and returns its length.
    fn read_next(&mut self, line: &'a Line, limit: usize, vocabulary: &Vocabulary) -> Option<usize> {
        let (start, rest) = (self.end, &line.text[self.end..limit]);
        let stressed = emphases(line).find(|range| range.start == start).and_then(|range| rest.get(..range.len()));
        if let Some(meaning) = Vocabulary::emoji_meaning(rest) {
            let length = rest.find(|c: char| c.is_ascii() || c.is_alphanumeric()).unwrap_or(rest.len());
            self.labels.push(Label { form: LabelForm::Emoji, text: &rest[..length], meaning });
            Some(length)
        } else if let Some(tag) = enclosed(rest, '[', ']') {
            let is_badge = self.read(tag, LabelForm::Leading, vocabulary) && tag.len() <= LONGEST_BADGE;
            let after = rest[tag.len() + 2..].trim_start_matches([' ', ':']);
            if is_badge && self.shown_from == start && !after.is_empty() {
                self.shown_from = limit - after.len();
            }
            Some(rest.len() - after.len())
        } else if let Some(name) =
            stressed.and_then(|text| enclosed(text, '(', ')').filter(|it| it.len() + 2 == text.len()))
        {
            self.read(name, LabelForm::Leading, vocabulary);
            Some(name.len() + 2)
        } else if let Some(word) = stressed.filter(|text| is_kind_word(text, vocabulary)) {
            self.read(word, LabelForm::Leading, vocabulary);
            Some(rest.len() - rest[word.len()..].trim_start_matches(':').len())
        } else {
            let (prefix, length) = before_colon(rest)?;
            // A template's "Breaking change: none" says nothing.
            if rest.len() == length || !is_placeholder(&rest[length..]) {
                // The exclamation mark of `select!` in code font belongs to the name.
                let last = start + prefix.len().saturating_sub(1);
                let is_code = line.spans.iter().any(|span| span.kind == SpanKind::Code && span.range.contains(&last));
                self.read_prefix(if is_code { prefix.trim_end_matches('!') } else { prefix }, vocabulary);
            }
            Some(length)
        }
    }

    /// Also takes a conventional commit's `type(scope)!`.
    fn read_prefix(&mut self, prefix: &'a str, vocabulary: &Vocabulary) {
        let unmarked = prefix.trim_end_matches('!');
        if unmarked != prefix {
            self.labels.push(Label { form: LabelForm::Bang, text: prefix, meaning: Default::default() });
        }
        let (name, scope) = unmarked.strip_suffix(')').and_then(|rest| rest.split_once('(')).unwrap_or((unmarked, ""));
        if self.read(name, LabelForm::Leading, vocabulary) && !scope.is_empty() {
            self.read(scope, LabelForm::Scope, vocabulary);
        }
    }

    /// Returns true if the label gives a kind or asks for action, and false for a component such as "parser".
    fn read(&mut self, text: &'a str, form: LabelForm, vocabulary: &Vocabulary) -> bool {
        let mut meaning = vocabulary.meaning(text);
        if meaning.is_category {
            // Alone as a tag, "change" is a kind of its own.
            meaning.kind = meaning.kind.or(text.eq_ignore_ascii_case("change").then_some(Kind::Change));
            self.labels.push(Label { form, text, meaning });
            return meaning.action || kind::of_labels(&self.labels).is_some();
        }
        self.labels.push(Label { form, text, meaning: Default::default() });
        // `KCP/CABPK` are two names, where `provider/docker` is one.
        let is_list = text.split('/').all(|name| name.starts_with(char::is_uppercase));
        let names = text.split(|c| c == ',' || c == '，' || (c == '/' && is_list));
        self.topics.extend(names.filter_map(|name| topic(name, TopicSource::Prefix)));
        false
    }
}

fn emphases(line: &Line) -> impl Iterator<Item = Range<usize>> {
    let spans = line.spans.iter().filter(|span| span.kind == SpanKind::Emphasis && span.range.len() <= LONGEST_LABEL);
    spans.map(|span| span.range.clone())
}

/// `**Fixed**` is a label even without a colon.
fn is_kind_word(text: &str, vocabulary: &Vocabulary) -> bool {
    let meaning = vocabulary.meaning(text);
    meaning.is_category && (meaning.kind.is_some() || meaning.action)
}

fn enclosed(text: &str, open: char, close: char) -> Option<&str> {
    let inside = text.strip_prefix(open)?;
    Some(&inside[..inside[..inside.floor_char_boundary(LONGEST_LABEL)].find(close)?])
}

/// The words before a colon near the start, and the length with the colon.
fn before_colon(text: &str) -> Option<(&str, usize)> {
    let start = &text[..text.floor_char_boundary(LONGEST_LABEL)];
    let (at, colon) =
        if start.is_ascii() { (start.find(':')?, ":") } else { start.match_indices([':', '：']).next()? };
    let ends_label = colon != ":" || text[at + 1..].chars().next().is_none_or(char::is_whitespace);
    (ends_label && text[..at].split(' ').count() <= 4).then(|| (text[..at].trim(), at + colon.len()))
}
