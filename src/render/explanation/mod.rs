//! How a line was read, for the terminal.

#[cfg(test)]
mod rule_list;

use crate::link::{Catalog, Facet, LinkedRelease};
use crate::model::{Advisory, Conclusions, Evidence, Kind, Note, Position, Question};
use crate::parse::{LineRole, Location, ProseCause};

/// In characters. The first line of a note is enough to know it by.
const LONGEST_QUOTE: usize = 200;

/// `place` is the file and line as the user wrote them.
pub fn explanation(catalog: &Catalog, place: &str, location: &Location) -> String {
    let found =
        location.releases.iter().filter_map(|(package, version)| catalog.find_release(package.as_deref(), version));
    let releases: Vec<&LinkedRelease> = found.map(|index| &catalog.releases[index]).collect();
    // Beside a changelog, most of what reads as a note in an announcement is prose.
    let is_told = |start: &Position| {
        let is_prose = |release: &&LinkedRelease| {
            release.content.sections.iter().any(|section| section.is_story)
                && release.content.notes.iter().all(|note| note.source != *start)
        };
        releases.iter().any(is_prose)
    };
    let summary = match &location.role {
        LineRole::Note { start, .. } if is_told(start) => "is prose of an announcement, which adds no notes.".into(),
        role => summary(role),
    };
    let mut report = Report { catalog, lines: vec![format!("{place} {summary}")] };
    if !releases.is_empty() {
        report.blank_line();
    }
    report.list("Release", releases.iter().map(|release| &release.label));
    if !location.headings.is_empty() {
        report.field("Section", &location.headings.join(" › "));
    }
    match &location.role {
        LineRole::ReleaseHeading => releases.iter().for_each(|release| report.release(release)),
        LineRole::SectionHeading { kind, action, holds_notes: true } => report.section(*kind, action.as_ref()),
        LineRole::Note { start, .. } => report.notes_at(start, &releases),
        _ => {}
    }
    if !location.claims.is_empty() {
        report.blank_line();
        report.lines.push("Claims:".into());
        report.lines.extend(location.claims.iter().map(|claim| format!("  {}", quote(claim))));
    }
    report.lines.join("\n") + "\n"
}

fn summary(role: &LineRole) -> String {
    let text = match role {
        LineRole::Note { start, last_line } if start.line < *last_line => {
            return format!("is in the note on lines {} to {last_line}.", start.line);
        }
        LineRole::Note { .. } => "is a note.",
        LineRole::ReleaseHeading => "is the heading of a release.",
        LineRole::SectionHeading { holds_notes: true, .. } => "is the heading of a section.",
        LineRole::SectionHeading { .. } => "is the heading of a section that holds no notes, only prose.",
        LineRole::Prose(cause) => match cause {
            ProseCause::OutsideReleases => "is prose that belongs to no release.",
            ProseCause::SectionWithoutNotes => "is prose, because its section holds no notes.",
            ProseCause::GathersNotes => "is prose: a list item whose nested items are the notes.",
            ProseCause::RepeatedInFull => "is prose, because the release has this note again in full.",
            ProseCause::NamesNoChange => "is prose: it is on the release's page, but is not a note.",
        },
        LineRole::Unpublished => {
            "publishes nothing. Empty lines, front matter, comments, tables of contents and link definitions do not."
        }
    };
    text.to_owned()
}

struct Report<'a> {
    catalog: &'a Catalog,
    lines: Vec<String>,
}

impl Report<'_> {
    fn release(&mut self, release: &LinkedRelease) {
        self.field("Status", &format!("{:?}", release.status).to_lowercase());
        self.list("Date", release.date);
        self.list("Follows", release.previous.map(|previous| &self.catalog.releases[previous].label));
        self.field("Notes", &release.notes.len().to_string());
    }

    fn section(&mut self, kind: Option<Kind>, action: Option<&Evidence>) {
        self.blank_line();
        self.lines.push(format!("Kind of its notes: {}", kind.map_or("as each note says", Kind::key)));
        self.lines.push(format!("Action required: {}", if action.is_some() { "yes" } else { "as each note says" }));
        action.into_iter().for_each(|evidence| self.evidence(evidence));
    }

    /// Under a heading that names several releases, each has a copy of the note with a key of its own.
    fn notes_at(&mut self, start: &Position, releases: &[&LinkedRelease]) {
        let catalog = self.catalog;
        let all = releases.iter().flat_map(|release| release.notes.clone());
        for (copy, index) in all.filter(|index| catalog.note(*index).source == *start).enumerate() {
            if copy > 0 {
                self.blank_line();
            }
            self.facts(index);
            self.answers(catalog.note(index));
            self.credits(catalog.note(index));
            self.conclusions(&catalog.note(index).conclusions);
        }
    }

    fn facts(&mut self, index: usize) {
        let (catalog, note, links) = (self.catalog, self.catalog.note(index), &self.catalog.notes[index]);
        self.list("Under", note.context.as_deref().map(quote));
        self.field("Text", &quote(&note.text));
        self.list("Pulls", links.pulls.iter().map(|pull| &catalog.pulls[*pull].label));
        self.list("Also cites", note.references.iter().map(|reference| &reference.label));
        for (label, facet) in [("SIGs", Facet::Sig), ("Components", Facet::Component), ("CVEs", Facet::Cve)] {
            self.list(label, catalog.only(facet, &links.terms).map(|term| &catalog.terms[term].name));
        }
        self.field("Config key", &format!("[notes.{}]", toml::Value::String(catalog.override_key(index))));
    }

    fn answers(&mut self, note: &Note) {
        let yes_or_no = |answer: bool| if answer { "yes" } else { "no" };
        self.answer(&format!("Kind: {}", note.kind.key()), note.evidence_for(Question::Kind));
        self.answer(
            &format!("Action required: {}", yes_or_no(note.action_required)),
            note.evidence_for(Question::Action),
        );
        if note.action_required {
            self.blank_line();
            self.lines.push("Breaking: yes, as is every note that needs action".into());
        } else {
            self.answer(&format!("Breaking: {}", yes_or_no(note.breaking)), note.evidence_for(Question::Breaking));
        }
    }

    fn credits(&mut self, note: &Note) {
        let authors = note.authors.iter().map(|it| format!("{}{}", if it.is_handle { "@" } else { "" }, it.name));
        let authors = if note.authors.is_empty() { "nobody".into() } else { authors.collect::<Vec<_>>().join(", ") };
        self.answer(&format!("Credited: {authors}"), note.evidence_for(Question::Credit));
    }

    fn conclusions(&mut self, Conclusions { names, removes_deprecated, advisories, moves, .. }: &Conclusions) {
        for mention in names {
            let event = mention.event.as_ref();
            let stage = event
                .map_or("only mentioned".into(), |it| super::history::in_words(it.stage, it.due.as_deref(), &it.said));
            self.answer(
                &format!("{} {}: {stage}", mention.kind.name(), mention.name),
                event.map(|it| &it.said.evidence),
            );
        }
        if let Some(removal) = removes_deprecated {
            self.answer("All that was deprecated: removed", [&removal.said.evidence]);
        }
        for Advisory { id, is_fixed, evidence, .. } in advisories {
            self.answer(&format!("{id}: {}", if *is_fixed { "fixed" } else { "only mentioned" }), evidence);
        }
        if let Some(moves) = moves {
            let names: Vec<&str> = moves.steps.iter().map(|step| step.name.as_str()).collect();
            self.answer(&format!("Dependencies that move: {}", names.join(", ")), [&moves.evidence]);
        }
    }

    fn answer<'e>(&mut self, answer: &str, evidence: impl IntoIterator<Item = &'e Evidence>) {
        self.blank_line();
        self.lines.push(answer.to_owned());
        let length = self.lines.len();
        evidence.into_iter().for_each(|evidence| self.evidence(evidence));
        if self.lines.len() == length {
            self.lines.push("  No rule fits.".into());
        }
    }

    fn evidence(&mut self, Evidence { rule, words, .. }: &Evidence) {
        self.lines.push(format!("  Rule {}, from \"{}\"", rule.name, quote(words)));
        self.lines.push(format!("  {}", rule.summary));
    }

    /// An empty list gets no line.
    fn list(&mut self, label: &str, items: impl IntoIterator<Item = impl ToString>) {
        let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
        if !items.is_empty() {
            self.field(label, &items.join(", "));
        }
    }

    fn field(&mut self, label: &str, value: &str) {
        self.lines.push(format!("{label:<12}{value}"));
    }

    fn blank_line(&mut self) {
        self.lines.push(String::new());
    }
}

/// On one line, with an ellipsis where it is cut.
fn quote(text: &str) -> String {
    let start = text.char_indices().nth(LONGEST_QUOTE).map_or(text, |(end, _)| &text[..end]);
    format!("{}{}", start.replace('\n', " "), if start.len() < text.len() { "…" } else { "" })
}
