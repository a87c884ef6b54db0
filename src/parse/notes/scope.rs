//! What a note inherits from the headings and parent items above it.

use std::sync::Arc;

use crate::model::{Kind, Role, Topic};
use crate::parse::vocabulary::{Meaning, Purpose};

#[derive(Clone, Default)]
pub struct Scope {
    pub kind: Option<Kind>,
    /// Whether a note's own words go before `kind`.
    pub is_vague: bool,
    pub action: bool,
    pub purpose: Purpose,
    pub topics: Vec<Topic>,
    /// Whether the last topic is that of a heading with a list right under it.
    pub has_own_list: bool,
    pub section: Option<Arc<str>>,
    pub headings: Vec<Arc<str>>,
    pub context: Option<Arc<str>>,
}

impl Scope {
    /// The scope under a further heading or parent item.
    pub fn within(&self, meaning: Meaning) -> Self {
        let keeps_kind = match (self.kind, meaning.kind) {
            (_, None) => true,
            (None, _) => false,
            _ if self.is_vague => false,
            // "Added" under "Dependencies" is a dependency, and "Other" under "Deprecations" a deprecation.
            (Some(Kind::Dependency | Kind::KnownIssue | Kind::Security), _) => true,
            (_, Some(inner)) => inner >= Kind::Change,
        };
        let (kind, is_vague) = if keeps_kind { (self.kind, self.is_vague) } else { (meaning.kind, meaning.is_vague) };
        let lists_changes = meaning.is_category && (meaning.kind.is_some() || meaning.is_vague || meaning.action);
        let purpose = if meaning.purpose != Purpose::Notes
            || lists_changes
            || matches!(self.purpose, Purpose::Overview | Purpose::Notice)
        {
            meaning.purpose
        } else {
            self.purpose
        };
        Self { kind, is_vague, action: self.action || meaning.action, purpose, ..self.clone() }
    }

    /// The kind that the headings settle.
    pub fn sure_kind(&self) -> Option<Kind> {
        self.kind.filter(|_| !self.is_vague)
    }

    pub fn role(&self) -> Role {
        match self.purpose {
            Purpose::Downloads => Role::Downloads,
            _ if self.action => Role::Action,
            _ if self.kind == Some(Kind::Dependency) => Role::Dependencies,
            Purpose::Notice => Role::Notice,
            _ => Role::Plain,
        }
    }

    /// Whether prose here is what a reader must not miss.
    pub fn is_urgent(&self) -> bool {
        self.action || self.sure_kind().is_some_and(|kind| kind <= Kind::KnownIssue)
    }
}
