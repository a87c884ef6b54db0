//! Which mentions are of one name. `utils.pack` and `pack` are, unless another owner has a `pack` too.

use rustc_hash::FxHashMap;

use crate::link::Catalog;
use crate::model::{Mention, NameKind, ScopeKind};
use crate::parse::claims::last_part;

/// A word with more owners than this is shared anyway, and comparing them all would take long.
const MOST_OWNERS: usize = 16;

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub release: usize,
    pub note: Option<usize>,
    pub mention: &'a Mention,
}

/// The places of each spelling.
pub struct Spellings<'a>(pub FxHashMap<&'a str, Vec<Place<'a>>>);

impl<'a> Spellings<'a> {
    pub fn of(catalog: &'a Catalog) -> Self {
        let mut by_spelling: FxHashMap<&str, Vec<Place>> = FxHashMap::default();
        for (release, linked) in catalog.releases.iter().enumerate() {
            for (note, conclusions) in linked.conclusions() {
                for mention in &conclusions.names {
                    by_spelling.entry(&mention.name).or_default().push(Place { release, note, mention });
                }
            }
        }
        Self(by_spelling)
    }

    /// The places of each name that some note is certain of, in the order of their longest spelling.
    pub fn into_names(self) -> Vec<Vec<Place<'a>>> {
        let mut names = self.0;
        let mut by_last_part: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
        for name in names.keys().filter(|name| last_part(name).len() < name.len()) {
            by_last_part.entry(last_part(name)).or_default().push(name);
        }
        for (last, mut spellings) in by_last_part.into_iter().filter(|(_, spellings)| spellings.len() <= MOST_OWNERS) {
            spellings.sort_by_key(|name| (std::cmp::Reverse(name.len()), *name));
            spellings.extend(names.contains_key(last).then_some(last));
            for (index, short) in spellings.iter().enumerate() {
                let mut longer =
                    spellings[..index].iter().filter(|long| names.contains_key(**long) && ends_in(long, short));
                if let (Some(long), None) = (longer.next().copied(), longer.next())
                    && is_same(&names[long], &names[short])
                    && let Some(places) = names.remove(short)
                {
                    names.entry(long).or_default().extend(places);
                }
            }
        }
        let is_certain = |places: &[Place]| places.iter().any(|place| place.mention.is_certain);
        let mut certain: Vec<_> = names.into_iter().filter(|(_, places)| is_certain(places)).collect();
        certain.sort_unstable_by_key(|(name, _)| *name);
        certain.into_iter().map(|(_, places)| places).collect()
    }
}

fn ends_in(long: &str, short: &str) -> bool {
    long.strip_suffix(short).is_some_and(|owner| owner.ends_with(['.', ':', '#', '\\']))
}

/// Only histories are joined, so something must happen to both, or to the long one where the short one is no plain word.
fn is_same(long: &[Place], short: &[Place]) -> bool {
    let events = |places: &[Place]| places.iter().any(|place| place.mention.event.is_some());
    let is_plain_word = short[0].mention.name.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
    let has_other_owner = |place: &Place| {
        let scopes = place.mention.event.iter().flat_map(|event| &event.said.scopes);
        let mut owners = scopes.filter(|scope| scope.kind == ScopeKind::Owner).peekable();
        owners.peek().is_some() && !owners.any(|owner| long[0].mention.name.contains(last_part(&owner.name)))
    };
    let is_other_kind =
        |place: &Place| !matches!(place.mention.kind, NameKind::Function | NameKind::Module | NameKind::Other);
    events(long)
        && (events(short) || !is_plain_word)
        && !short.iter().any(|place| is_other_kind(place) || has_other_owner(place))
}
