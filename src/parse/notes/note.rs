//! Makes a note from a raw one: gathers its facts, renders it, and asks each table of rules its question.

use compact_str::{CompactString, ToCompactString, format_compact};

use super::entry::Input;
use super::facts::{Facts, distinct};
use super::labels::Opening;
use super::layout::RawNote;
use super::render::{RenderedNote, Renderer};
use super::scope::Scope;
use super::wording::{links, reverted, wording};
use crate::model::{Diagnostic, Kind, Note, NoteFacts, Reference, Result, Topic, Version, short_hash};
use crate::parse::claims::{self, Reading, Source};
use crate::parse::markdown::Footnotes;
use crate::parse::proposals;
use crate::parse::rules::action::{self, Subject};
use crate::parse::rules::clues::Clues;
use crate::parse::rules::{self, Answer, MOST_REFERENCES, Passage, dependencies, kind};

/// `observe` is shown the claims, which the note does not keep.
pub fn read(
    Input { markdown, vocabulary, .. }: Input,
    RawNote { entry, scope }: &RawNote,
    version: Option<&Version>,
    renderer: &mut Renderer,
    warnings: &mut Vec<Diagnostic>,
    observe: impl FnOnce(&Reading),
) -> Result<Note> {
    let (first_line, mut opening) = match entry.first_text() {
        Some((line, attribution)) => (&*line.text, Opening::of(line, attribution.own_text.clone(), vocabulary)),
        None => ("", Opening::default()),
    };
    if entry.blocks.len() > 1 {
        entry.each_text(&mut |_, line, _| opening.add_later(line, vocabulary));
    }
    let facts = Facts::of(markdown, entry, warnings);
    let RenderedNote { html, plain, credit } = renderer.note(entry, opening.shown_from);

    let clues = Clues {
        text: &plain.text,
        code: &plain.inline_code,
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
    let reading = claims::read(Source {
        tag: first_line[opening.start..opening.shown_from].trim(),
        headings: &scope.headings,
        parent: scope.full_context.as_deref().or(scope.context.as_deref()),
        is_marked: action_required,
        version,
        ..if dependencies::has_no_sentence(&plain.text, kind) { Source::default() } else { Source::of(&plain) }
    });
    let beside = facts.attributions.iter().copied().chain([&*html.0]).chain(scope.context.as_deref());
    observe(&reading);
    let passage = Passage::new(&reading, kind).at_most(scope.highest_risk);
    let (mut conclusions, inferred) = rules::conclude(&passage, beside);
    conclusions.moves = dependencies::read(&plain.text, &passage).map(Box::new);
    let text = plain.text;
    let breaking = action_required || inferred.is_some();
    let answers = [kind_evidence, action_evidence, inferred];
    let mut evidence = Vec::with_capacity(answers.iter().flatten().count() + facts.people().count());
    evidence.extend(answers.into_iter().flatten());
    evidence.extend(facts.people().map(|person| person.answer.evidence.clone()));

    let (wording, word_count) = wording(&text);
    let prs = facts.prs();
    let references = facts.references(&prs);
    let proposals = proposals::find(&text, &html, credit.as_deref(), prs.iter().chain(&references));
    within_limit(Note {
        id: anchor(prs.first(), wording),
        markdown: markdown.standalone(entry.blocks.iter().map(|block| &block.node), Footnotes::InPlace),
        credit,
        evidence,
        references,
        wording,
        word_count,
        source: markdown.position(entry.span().start),
        facts: NoteFacts {
            context: scope.context.clone(),
            section: scope.section.clone(),
            kind,
            action_required,
            breaking,
            conclusions,
            proposals,
            reverts: reverted(&text).map(Box::new),
            prs,
            is_attributed: facts.is_attributed(),
            authors: facts.authors(),
            topics: topics(&facts, scope, &opening.topics),
            links: links(&html.0),
        },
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

fn topics(facts: &Facts, scope: &Scope, prefixes: &[Topic]) -> Vec<Topic> {
    // A dependency's name before a colon is no component.
    let prefixes = if scope.lists_dependencies() { &[] } else { prefixes };
    distinct(facts.sigs().chain(&scope.topics).chain(prefixes), |topic| &topic.name)
}

fn within_limit(note: Note) -> Result<Note> {
    if note.prs.len() + note.authors.len() + note.cves().count() + note.topics.len() <= MOST_REFERENCES {
        return Ok(note);
    }
    let message = format!("this note names more than {MOST_REFERENCES} pull requests, authors, SIGs and CVEs");
    Err(Diagnostic::new(message, "split it into several notes").at(note.source))
}
