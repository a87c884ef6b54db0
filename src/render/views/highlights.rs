//! The few notes that stand for a release in a list.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::note::KindView;
use super::{Site, excerpt, first_line};
use crate::link::Group;
use crate::link::guide::says_only_moves;
use crate::model::{Kind, Question};
use crate::render::theme::Html;

const HIGHLIGHTS: usize = 3;
const LONGEST_HIGHLIGHT: usize = 160;

#[derive(Serialize)]
pub struct Highlight<'a> {
    text: String,
    /// The text with its code in code font. It has no links, so it can be one.
    html: Html,
    pub page: String,
    kind: KindView<'a>,
    action_required: bool,
    is_security: bool,
}

impl Site {
    pub(in crate::render) fn highlights_of(&self, release: usize) -> Vec<Highlight<'_>> {
        self.highlights(self.catalog.first_notes(release).collect(), true, &mut FxHashSet::default())
    }

    /// The most important of `notes` whose texts are not in `shown` yet. Their texts are added to it. A new version of a
    /// dependency is a highlight only of a whole release that has nothing else.
    pub(super) fn highlights(
        &self,
        mut notes: Vec<usize>,
        is_whole: bool,
        shown: &mut FxHashSet<String>,
    ) -> Vec<Highlight<'_>> {
        let catalog = &self.catalog;
        notes.sort_by_key(|note| {
            let change = catalog.change_of(*note);
            (
                change.group() > Group::Security,
                change.kind != Kind::Feature,
                change.kind.is_routine(),
                change.kind != Kind::Change,
            )
        });
        // A release is more than its warnings, so the last place is for something else.
        let urgent = notes.partition_point(|note| catalog.change_of(*note).group() <= Group::Security);
        if urgent >= HIGHLIGHTS {
            notes[HIGHLIGHTS - 1..].rotate_left(urgent + 1 - HIGHLIGHTS);
        }
        let is_bump = |note: &usize| {
            let change = catalog.change_of(*note);
            change.group() > Group::Security
                && (change.kind == Kind::Dependency || says_only_moves(catalog.note(*note)))
        };
        let takes_bumps = is_whole && notes.iter().all(is_bump);
        let highlight = |index: usize| {
            let (note, change) = (catalog.note(index), catalog.change_of(index));
            let text = excerpt(first_line(&note.text), LONGEST_HIGHLIGHT);
            // The label that is shown before it need not be read twice: "Fix  fixed: a leak".
            let question = if change.action_required { Question::Action } else { Question::Kind };
            let mut labels = note.evidence_for(question).filter(|_| note.kind == change.kind && !change.is_security());
            let unlabelled =
                labels.find_map(|label| text.strip_prefix(label.words.trim_end_matches(':'))?.strip_prefix(": "));
            let html = with_code_font(unlabelled.unwrap_or(&text), &note.markdown);
            shown.insert(text.clone()).then(|| Highlight {
                html: Html(tera::Value::safe_string(&html)),
                text,
                page: self.note_page(index),
                kind: self.kind_view(change.kind),
                action_required: change.action_required,
                is_security: change.is_security(),
            })
        };
        notes.into_iter().filter(|note| takes_bumps || !is_bump(note)).filter_map(highlight).take(HIGHLIGHTS).collect()
    }
}

/// `text` as HTML, with those words in code font that `markdown` has between backticks.
fn with_code_font(text: &str, markdown: &str) -> String {
    let (mut html, mut rest) = (String::new(), text);
    for code in markdown.split('`').skip(1).step_by(2).filter(|code| !code.trim().is_empty()) {
        let stands_alone = |(before, after): &(&str, &str)| {
            !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
        };
        let mut places = rest.match_indices(code).map(|(at, _)| (&rest[..at], &rest[at + code.len()..]));
        let Some((before, after)) = places.find(stands_alone) else { break };
        let [before, code] = [before, code].map(html_escape::encode_text);
        html.extend([&before, "<code>", &code, "</code>"]);
        rest = after;
    }
    html + &html_escape::encode_text(rest)
}
