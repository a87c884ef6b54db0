//! What a note inherits from the headings and parent items above it.

use std::ops::Range;
use std::sync::Arc;

use crate::model::{Evidence, Kind, Role, Topic};
use crate::parse::rules::clues::{InheritedKind, Origin};
use crate::parse::rules::{Risk, risk_under};
use crate::parse::vocabulary::{Meaning, Purpose};

/// Every note under a parent repeats its text, so a long one is cut short there. The release's page has it whole.
const LONGEST_CONTEXT: usize = 600;

#[derive(Clone, Default)]
pub struct Scope {
    pub kind: Option<InheritedKind>,
    /// Why every note here needs action.
    pub action: Option<Evidence>,
    pub purpose: Purpose,
    pub topics: Vec<Topic>,
    /// Whether the last topic is that of a heading with a list right under it.
    pub has_own_list: bool,
    /// The nearest real heading.
    pub section: Option<Arc<str>>,
    /// Outermost first, with parent items such as "Removed:" that serve as headings.
    pub headings: Vec<Arc<str>>,
    /// Set under a heading such as "Tests".
    pub highest_risk: Option<Risk>,
    /// The titles, parent items and lead-ins without which a note may not make sense.
    pub context: Option<Arc<str>>,
    /// The context and then an ordinary lead-in, which the rules read but the notes do not repeat.
    pub full_context: Option<Arc<str>>,
    /// Set in a release that has no list of notes, where each paragraph is one.
    pub takes_all_prose: bool,
    /// Set under a heading such as "Summary" or "Highlights".
    pub is_summary: bool,
    /// The bytes of each item of a summary that the release has again in full, ascending.
    pub repeated_items: Option<Arc<[Range<usize>]>>,
}

/// A heading or a parent item, with what the rules made of it.
pub struct Ancestor<'a> {
    pub origin: Origin,
    pub text: &'a str,
    pub meaning: Meaning,
    pub action: Option<Evidence>,
}

impl Scope {
    /// The scope under a further heading or parent item.
    pub fn under(&self, Ancestor { origin, text, meaning, action }: Ancestor) -> Self {
        let mut inner = Self { full_context: None, ..self.clone() };
        if let Some(kind) = meaning.kind.filter(|kind| self.is_overridden_by(*kind)) {
            inner.kind = Some(InheritedKind { kind, is_vague: meaning.is_vague, origin, words: text.into() });
        }
        // "Bug fixes" under "Contributors" lists changes again, but "Linux" under "Downloads" does not.
        let lists_changes = meaning.is_category && (meaning.kind.is_some() || meaning.is_vague || action.is_some());
        let is_own_prose = matches!(self.purpose, Purpose::Overview | Purpose::Notice);
        if meaning.purpose != Purpose::Notes || lists_changes || is_own_prose {
            inner.purpose = meaning.purpose;
        }
        inner.is_summary |= meaning.purpose == Purpose::Overview || text.eq_ignore_ascii_case("highlights");
        inner.action = inner.action.or(action);
        inner
    }

    pub fn add_heading(&mut self, text: &str) {
        self.headings.push(shortened(text));
        self.highest_risk = self.highest_risk.into_iter().chain(risk_under(text)).min();
    }

    /// "Added" under "Dependencies" is still a dependency, and "Other" under "Deprecations" a deprecation.
    fn is_overridden_by(&self, inner: Kind) -> bool {
        match self.sure_kind() {
            None => true,
            Some(Kind::Dependency | Kind::KnownIssue | Kind::Security) => false,
            Some(_) => !inner.is_catch_all(),
        }
    }

    /// The kind that the headings settle.
    pub fn sure_kind(&self) -> Option<Kind> {
        self.kind.as_ref().filter(|above| !above.is_vague).map(|above| above.kind)
    }

    pub fn lists_dependencies(&self) -> bool {
        self.kind.as_ref().is_some_and(|above| above.kind == Kind::Dependency)
    }

    pub fn role(&self) -> Role {
        match self.purpose {
            Purpose::Downloads => Role::Downloads,
            _ if self.action.is_some() => Role::Action,
            _ if self.lists_dependencies() => Role::Dependencies,
            Purpose::Notice => Role::Notice,
            _ => Role::Plain,
        }
    }

    /// Whether prose here is what a reader must not miss.
    pub fn is_urgent(&self) -> bool {
        self.action.is_some() || self.sure_kind().is_some_and(|kind| kind.is_serious() || kind == Kind::KnownIssue)
    }

    /// The context with one more step, as in "Parser › Strict mode".
    pub fn context_with(&self, text: &str) -> Arc<str> {
        match &self.context {
            Some(outer) => shortened(&format!("{outer} › {text}")),
            None => shortened(text),
        }
    }
}

/// A heading or a parent item as its notes repeat it.
pub fn shortened(text: &str) -> Arc<str> {
    let text = text.trim_end_matches([':', '：']);
    if text.len() > LONGEST_CONTEXT {
        format!("{}…", &text[..text.floor_char_boundary(LONGEST_CONTEXT)]).into()
    } else {
        text.into()
    }
}
