//! Keeps the IETF's RFCs apart from those that a project numbers itself.

use compact_str::format_compact;

use crate::link::Catalog;
use crate::model::Proposal;
use crate::parse::proposals::is_of_ietf;

/// If the project's own RFCs go up to 40, the IETF's RFC 12 could be confused with one, and becomes `IETF-RFC-12`.
pub fn tell_apart(catalog: &mut Catalog) {
    let cited = catalog.read_notes().flat_map(|note| &note.proposals);
    let own = cited.filter(|proposal| is_of_ietf(proposal) == Some(false));
    let Some(highest_own) = own.filter_map(number).max() else { return };
    let clashes = |proposal: &Proposal| {
        is_of_ietf(proposal) == Some(true) && number(proposal).is_some_and(|number| number <= highest_own)
    };
    for index in 0..catalog.notes.len() {
        if catalog.note(index).proposals.iter().any(clashes) {
            for proposal in catalog.note_mut(index).proposals.iter_mut().filter(|proposal| clashes(proposal)) {
                proposal.id = format_compact!("IETF-{}", proposal.id);
            }
        }
    }
}

fn number(proposal: &Proposal) -> Option<u32> {
    proposal.id.strip_prefix("RFC-")?.parse().ok()
}
