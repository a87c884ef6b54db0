//! What follows from a release's prose: its opening, its boxes and its tables.

use super::scope::Scope;
use crate::model::{Conclusions, Kind, Markup, Stage, Version};
use crate::parse::claims::lexicon::Word;
use crate::parse::claims::{self, Reading, Source};
use crate::parse::markdown::PlainText;
use crate::parse::rules::{self, Passage};
use crate::parse::vocabulary::Purpose;

/// A page has no version, and tells as little of a release as a list of downloads does. `observe` is shown the claims.
pub fn conclude(
    plain: &PlainText,
    html: &Markup,
    version: Option<&Version>,
    scope: &Scope,
    observe: impl FnOnce(&Reading),
) -> Conclusions {
    if version.is_none()
        || matches!(scope.purpose, Purpose::Downloads | Purpose::NotNotes)
        || scope.lists_dependencies()
    {
        return Conclusions::default();
    }
    let reading = claims::read(Source {
        headings: &scope.headings,
        is_marked: scope.action.is_some(),
        version,
        ..Source::of(plain)
    });
    observe(&reading);
    let passage = Passage::new(&reading, scope.sure_kind().unwrap_or(Kind::Change)).at_most(scope.highest_risk);
    let (mut conclusions, _) = rules::conclude(&passage, [&*html.0].into_iter());
    conclusions.names.retain(|mention| mention.event.as_ref().is_some_and(|event| event.stage != Stage::Changed));
    conclusions.names.shrink_to_fit();
    let tokens = &reading.tokens;
    let versions = (0..tokens.len()).filter(|at| tokens.word(*at) == Word::Version);
    conclusions.releases =
        versions.filter_map(|at| Version::parse(tokens.text(at))).filter(|it| it.precision() > 2).collect();
    conclusions
}
