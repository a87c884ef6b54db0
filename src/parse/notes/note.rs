//! Makes one note from an entry.

use compact_str::{CompactString, ToCompactString, format_compact};
use pulldown_cmark::{Event, Tag};
use rustc_hash::FxHashSet;

use super::Reader;
use super::attribution::Attribution;
use super::entry::{Content, Entry};
use super::names::Labels;
use super::scope::Scope;
use super::wording::{reverted_wording, wording};
use crate::model::{Author, Diagnostic, Kind, Note, Reference, Topic, TopicSource, short_hash};
use crate::parse::markdown::{Fragment, Line, Located, Markdown};
use crate::parse::references;
use crate::parse::rules::{self, Statement};
use crate::parse::vocabulary::{asks_for_action, kind_of_verb};

/// Each gets a page that repeats the note, so the site would grow with the square of the input.
const MOST_REFERENCES: usize = 1000;

impl Reader<'_> {
    pub(super) fn add_note(&mut self, entry: &Entry, scope: &Scope) {
        let Some(first) = entry.parts.first() else { return };
        let source = self.markdown.position(entry.item.unwrap_or(first.node).span.start);
        let mut labels = Labels::default();
        if let Some((line, attribution)) = entry.first_text() {
            labels = Labels::of(line, attribution.own_text.clone(), self.vocabulary);
        }
        let mut facts = Facts::default();
        entry.each_text(&mut |node, line, attribution| {
            facts.add(line, attribution);
            self.warnings.extend(attribution.mismatches.iter().map(|(shown, linked)| {
                let problem = Diagnostic::new(
                    format!("a link shows #{shown} but leads to #{linked}"),
                    "correct one of the two; the address is the one that counts",
                );
                problem.at(self.markdown.position(node.span.start))
            }));
        });
        let mut body = Body {
            markdown: self.markdown,
            fragment: Fragment::default(),
            credit: None,
            is_sole_credit: facts.attributions == 1,
        };
        body.push(entry, Some(labels.shown_from), true);
        let code = body.fragment.take_code();
        let (html, text) = body.fragment.finish(self.markdown, &mut self.outgoing);

        let is_attributed = !facts.prs.is_empty();
        let prs =
            distinct(if is_attributed { facts.prs } else { facts.cited }, |pr| (pr.repo.clone(), pr.label.clone()));
        let authors = distinct(if facts.authors.is_empty() { facts.thanked } else { facts.authors }, |author| {
            author.to_lowercase()
        });
        let cves = distinct(
            references::cves(&text).chain(references::cves(scope.context.as_deref().unwrap_or(""))).collect(),
            String::clone,
        );
        let kind = kind_of(entry, &labels, scope);
        // A dependency's name before a colon is no component.
        let prefixes = labels.topics.into_iter().filter(|_| scope.kind != Some(Kind::Dependency));
        let topics =
            distinct(facts.sigs.into_iter().chain(scope.topics.iter().cloned()).chain(prefixes).collect(), |topic| {
                topic.name.clone()
            });
        if prs.len() + authors.len() + cves.len() + topics.len() > MOST_REFERENCES {
            let message = format!("this note names more than {MOST_REFERENCES} pull requests, authors, SIGs and CVEs");
            self.refusal = Some(Diagnostic::new(message, "split it into several notes").at(source.clone()));
        }
        let (wording, word_count) = wording(&text);
        let action_required = scope.action || labels.action || facts.action || asks_for_action(&text);
        let statement = Statement {
            text: &text,
            code: &code.inline,
            code_blocks: &code.blocks,
            headings: &scope.headings,
            parent: scope.context.as_deref(),
            kind,
            version: &self.version,
        };
        let inferred = (!action_required).then(|| rules::breaking::decide(&statement)).flatten();

        self.notes.push(Note {
            breaking: action_required || inferred.is_some(),
            evidence: inferred.into_iter().collect(),
            names: rules::names::mentions(&statement),
            proposals: crate::parse::proposals::find(&text, &html),
            id: anchor(prs.first(), wording),
            markdown: self.markdown.standalone(entry.parts.iter().map(|part| part.node)),
            html,
            context: scope.context.clone(),
            credit: body.credit,
            section: scope.section.clone(),
            kind,
            action_required,
            reverts: reverted_wording(&text),
            prs,
            is_attributed,
            references: distinct(facts.others, |reference| reference.label.clone()),
            authors: authors.into_iter().map(|name| Author { name, is_handle: true }).collect(),
            topics,
            cves,
            wording,
            word_count,
            text,
            source,
        });
    }
}

fn anchor(pr: Option<&Reference>, wording: u64) -> CompactString {
    match pr {
        Some(pr) => CompactString::const_new("pr-") + pr.number.to_compact_string().as_str(),
        None => format_compact!("note-{}", short_hash(wording.to_le_bytes())),
    }
}

/// A heading that names a kind settles it. Next come the note's labels, and last its first word.
fn kind_of(entry: &Entry, labels: &Labels, scope: &Scope) -> Kind {
    let by_verb = || {
        let (line, _) = entry.first_text()?;
        [labels.shown_from, labels.end].into_iter().find_map(|start| kind_of_verb(&line.text[start..]))
    };
    match (scope.sure_kind(), labels.kind) {
        (Some(Kind::Change | Kind::Other), Some(label)) if label <= Kind::Deprecation => label,
        (Some(kind), _) | (None, Some(kind)) => kind,
        (None, None) => by_verb().or(scope.kind).unwrap_or(Kind::Change),
    }
}

fn distinct<T, K: std::hash::Hash + Eq>(mut items: Vec<T>, key: impl Fn(&T) -> K) -> Vec<T> {
    if items.len() > 1 {
        let mut seen = FxHashSet::default();
        items.retain(|item| seen.insert(key(item)));
    }
    // Nearly every list has one item, and room for four.
    items.shrink_to_fit();
    items
}

/// The attributions of all of an entry's paragraphs together.
#[derive(Default)]
struct Facts {
    prs: Vec<Reference>,
    cited: Vec<Reference>,
    others: Vec<Reference>,
    authors: Vec<CompactString>,
    thanked: Vec<CompactString>,
    sigs: Vec<Topic>,
    action: bool,
    attributions: usize,
}

impl Facts {
    fn add(&mut self, line: &Line, attribution: &Attribution) {
        self.prs.extend_from_slice(&attribution.prs);
        self.cited.extend_from_slice(&attribution.cited);
        self.others.extend_from_slice(&attribution.others);
        self.authors.extend_from_slice(&attribution.authors);
        self.thanked.extend_from_slice(&attribution.thanked);
        self.sigs.extend(attribution.sigs.iter().map(|name| Topic { name: name.clone(), source: TopicSource::Sig }));
        self.action |= asks_for_action(&line.text[attribution.own_text.end..]);
        self.attributions += usize::from(attribution.is_present());
    }
}

/// The note's content, less what the theme shows beside it.
struct Body<'a> {
    markdown: &'a Markdown<'a>,
    fragment: Fragment<'a>,
    credit: Option<String>,
    is_sole_credit: bool,
}

impl<'a> Body<'a> {
    /// `shown_from` is given for the note itself, and not for its nested items.
    fn push(&mut self, entry: &Entry<'a>, shown_from: Option<usize>, ends_note: bool) {
        for (index, part) in entry.parts.iter().enumerate() {
            let events = self.markdown.events_of(part.node);
            let ends_note = ends_note && index + 1 == entry.parts.len();
            match &part.content {
                Content::Text(line, attribution) => {
                    let opens_note = shown_from.filter(|_| index == 0);
                    let own = opens_note.unwrap_or(attribution.own_text.start)..attribution.own_text.end;
                    let is_all_there_is = own.is_empty() && entry.parts.len() == 1;
                    // A nested "#12 by @ana" is the note's attribution, where "See #12" is part of its text.
                    let is_credit = shown_from.is_none() && line.text.contains('@');
                    let own = if is_all_there_is && !is_credit { 0..line.text.len() } else { own };
                    // Nested items keep their attributions, which tell which of them is whose.
                    let is_cut = (shown_from.is_some() || (self.is_sole_credit && !is_all_there_is))
                        && !attribution.is_wordy
                        && (ends_note || attribution.credit.is_none());
                    let clipped = line.clip(own.clone());
                    self.fragment.push_text(&clipped);
                    if !is_cut {
                        let start = if shown_from.is_some() { own.start } else { 0 };
                        self.fragment.push_html(bare_if(opens_note.is_some(), &line.clip(start..line.text.len())));
                    } else if !own.is_empty() {
                        self.fragment.push_html(bare_if(opens_note.is_some(), &clipped));
                    }
                    self.credit = attribution.credit.clone().filter(|_| is_cut && !is_all_there_is);
                }
                Content::List(items) => {
                    self.fragment.push(&events[..1]);
                    for (number, item) in items.iter().enumerate() {
                        let events = item.item.map_or(events, |node| self.markdown.events_of(node));
                        self.fragment.push(&events[..1]);
                        self.push(item, None, ends_note && number + 1 == items.len());
                        self.fragment.push(&events[events.len() - 1..]);
                    }
                    self.fragment.push(&events[events.len() - 1..]);
                }
                Content::Other => self.fragment.push(events),
            }
        }
    }
}

/// A note's first paragraph needs no element, so that tight and loose lists give the same notes.
fn bare_if<'e, 'a>(is_first: bool, events: &'e [Located<'a>]) -> &'e [Located<'a>] {
    match events {
        [(Event::Start(Tag::Paragraph), _), inside @ .., _] if is_first => inside,
        _ => events,
    }
}
