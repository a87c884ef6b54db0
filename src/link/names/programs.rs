//! Which ordinary words are programs: "kubelet" in "the kubelet `--port` flag", and not "insecure".

use std::sync::Arc;

use compact_str::CompactString;
use rustc_hash::FxHashSet;

use super::spellings::Spellings;
use crate::link::Catalog;
use crate::model::{NameKind, Scope, ScopeKind, Statement, short_package_name};

/// The project's own names, and each command that some note writes as code, with the commands that it belongs to.
pub struct Programs(FxHashSet<CompactString>);

impl Programs {
    pub fn of(catalog: &Catalog, spellings: &Spellings) -> Self {
        let is_command = |places: &[super::Place]| places.iter().any(|place| place.mention.kind == NameKind::Command);
        let commands =
            spellings.0.iter().filter(|(_, places)| is_command(places)).flat_map(|(name, _)| starts_of(name));
        let packages = catalog.packages.iter().filter_map(|package| package.name.as_deref());
        let own = packages.chain([catalog.title.as_str()]).map(short_package_name);
        Self(commands.chain(own).map(CompactString::from_str_to_lowercase).collect())
    }

    /// Keeps of each guess the words that are a known command. A subcommand says more than its program.
    pub fn settle_scopes(&self, said: &Arc<Statement>) -> Arc<Statement> {
        if !said.scopes.iter().any(|scope| scope.is_guess || scope.kind == ScopeKind::Command) {
            return said.clone();
        }
        let settle = |scope: &Scope| {
            // "tern-agent: `v1beta1` is removed". A wrong owner of an API version fits no group, and so does no harm.
            let is_sure = !scope.is_guess
                || (scope.kind == ScopeKind::Owner && scope.name.contains('-') && !scope.name.contains(' '));
            let name = starts_of(&scope.name).rfind(|start| is_sure || self.0.contains(*start))?;
            Some(Scope { name: name.into(), is_guess: false, ..*scope })
        };
        let all: Vec<Scope> = said.scopes.iter().filter_map(settle).collect();
        let is_subcommand_of = |other: &Scope, scope: &Scope| {
            other.name.strip_prefix(&*scope.name).is_some_and(|rest| rest.starts_with(' '))
        };
        let mut scopes: Vec<Scope> =
            all.iter().filter(|scope| !all.iter().any(|other| is_subcommand_of(other, scope))).cloned().collect();
        scopes.dedup();
        let leaves_subcommand = scopes.iter().any(|scope| scope.kind == ScopeKind::Command && scope.name.contains(' '));
        Arc::new(Statement { is_partial: said.is_partial || leaves_subcommand, scopes, ..Statement::clone(said) })
    }
}

/// `tern`, `tern alpha` and `tern alpha certs`.
fn starts_of(command: &str) -> impl DoubleEndedIterator<Item = &str> {
    command.match_indices(' ').map(|(end, _)| &command[..end]).chain([command])
}
