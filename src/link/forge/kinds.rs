//! Takes a note's kind from the labels of its pull request, where the note states none itself.

use compact_str::CompactString;

use super::rules::PULL_REQUEST_LABEL;
use crate::model::{Evidence, Kind, Note, Question};
use crate::parse::Vocabulary;

/// Labels are read like section titles, so `bug` is a fix and `[sections]` can add more.
pub fn by_label<'a>(
    note: &Note,
    labels: impl Iterator<Item = &'a CompactString>,
    vocabulary: &Vocabulary,
) -> Option<(Kind, Evidence)> {
    let named_by = |title: &str| {
        let meaning = vocabulary.meaning(title);
        // "Uncategorized" says that the authors did not know.
        meaning.kind.filter(|_| !meaning.is_vague && !title.eq_ignore_ascii_case("uncategorized"))
    };
    let (kind, label) = labels.filter_map(|label| Some((named_by(label)?, label))).min()?;
    let mut reasons = note.evidence_for(Question::Kind);
    let is_stated = !note.kind.is_catch_all() || reasons.any(|reason| named_by(&reason.words).is_some());
    (!is_stated).then(|| (kind, PULL_REQUEST_LABEL.evidence(Question::Kind, label.clone())))
}
