//! Makes a note from a raw one: gathers its facts, renders it, and asks each table of rules its question.

use compact_str::{CompactString, ToCompactString, format_compact};

use super::entry::Input;
use super::facts::{Facts, distinct};
use super::labels::Opening;
use super::layout::RawNote;
use super::render::{self, RenderedNote};
use super::scope::Scope;
use super::wording::{reverted_wording, wording};
use crate::model::{Diagnostic, Kind, Note, Reference, Result, Topic, Version, short_hash};
use crate::parse::markdown::Outgoing;
use crate::parse::rules::action::{self, Subject};
use crate::parse::rules::clues::Clues;
use crate::parse::rules::{Answer, Statement, breaking, kind, names};
use crate::parse::{proposals, references};

/// Each gets a page that repeats the note, so the site would grow with the square of the input.
const MOST_REFERENCES: usize = 1000;

pub fn read(
    Input { markdown, vocabulary, .. }: Input,
    RawNote { entry, scope }: &RawNote,
    version: &Version,
    outgoing: &mut Outgoing,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Note> {
    let (first_line, mut opening) = match entry.first_text() {
        Some((line, attribution)) => (&*line.text, Opening::of(line, attribution.own_text.clone(), vocabulary)),
        None => ("", Opening::default()),
    };
    if entry.blocks.len() > 1 {
        entry.each_text(&mut |_, line, _| opening.add_later(line, vocabulary));
    }
    let facts = Facts::of(markdown, entry, warnings);
    let RenderedNote { html, text, inline_code, code_blocks, credit } =
        render::note(markdown, entry, opening.shown_from, outgoing);

    let clues = Clues {
        text: &text,
        code: &inline_code,
        attributions: &facts.attributions,
        labels: &opening.labels,
        openings: [&first_line[opening.shown_from..], &first_line[opening.end..]],
        inherited_kind: scope.kind.as_ref(),
    };
    let (kind, kind_evidence) = Answer::or(kind::decide(&clues), Kind::Change);
    let (action_required, action_evidence) = match &scope.action {
        Some(inherited) => (true, Some(inherited.clone())),
        None => Answer::or(action::decide(Subject::Note(&clues)), false),
    };
    let statement = Statement {
        text: &text,
        tag: first_line[opening.start..opening.shown_from].trim(),
        code: &inline_code,
        code_blocks: &code_blocks,
        headings: &scope.headings,
        parent: scope.full_context.as_deref().or(scope.context.as_deref()),
        kind,
        version,
    };
    let inferred = if action_required { None } else { breaking::decide(&statement) };
    let breaking = action_required || inferred.is_some();
    let (authors, credit_evidence) = facts.credits();
    let mut evidence: Vec<_> =
        kind_evidence.into_iter().chain(action_evidence).chain(inferred).chain(credit_evidence).collect();
    evidence.shrink_to_fit();

    let (wording, word_count) = wording(&text);
    let proposals = proposals::find(&text, &html, credit.as_deref(), facts.prs.iter().chain(&facts.references));
    within_limit(Note {
        id: anchor(facts.prs.first(), wording),
        markdown: markdown.standalone(entry.blocks.iter().map(|block| &block.node)),
        context: scope.context.clone(),
        credit,
        section: scope.section.clone(),
        kind,
        action_required,
        breaking,
        evidence,
        names: names::mentions(&statement),
        proposals,
        reverts: reverted_wording(&text),
        prs: facts.prs,
        is_attributed: facts.is_attributed,
        references: facts.references,
        authors,
        topics: topics(facts.sigs, scope, opening.topics),
        cves: cves(&text, scope),
        wording,
        word_count,
        source: markdown.position(entry.span().start),
        text,
        html,
    })
}

fn anchor(pr: Option<&Reference>, wording: u64) -> CompactString {
    match pr {
        Some(pr) => CompactString::const_new("pr-") + pr.number.to_compact_string().as_str(),
        None => format_compact!("note-{}", short_hash(wording.to_le_bytes())),
    }
}

fn topics(mut topics: Vec<Topic>, scope: &Scope, prefixes: Vec<Topic>) -> Vec<Topic> {
    topics.extend_from_slice(&scope.topics);
    // A dependency's name before a colon is no component.
    if !scope.lists_dependencies() {
        topics.extend(prefixes);
    }
    distinct(topics, |topic| topic.name.clone())
}

fn cves(text: &str, scope: &Scope) -> Vec<String> {
    let context = scope.context.as_deref().unwrap_or_default();
    distinct(references::cves(text).chain(references::cves(context)).collect(), String::clone)
}

fn within_limit(note: Note) -> Result<Note> {
    if note.prs.len() + note.authors.len() + note.cves.len() + note.topics.len() <= MOST_REFERENCES {
        return Ok(note);
    }
    let message = format!("this note names more than {MOST_REFERENCES} pull requests, authors, SIGs and CVEs");
    Err(Diagnostic::new(message, "split it into several notes").at(note.source))
}
