//! What the reader's files call the project: the terms `project`, `modules` and `programs` of the cases.

use std::collections::{BTreeMap, BTreeSet};

use super::targets::{Targets, any_of, loosely, path_parts};
use crate::link::{Catalog, Facet};
use crate::model::{NameKind, Repo, ScopeKind};

/// A package such as `python-tern` or `tern.js` is imported without these.
const PREFIXES: &[&str] = &["python-", "py", "node-", "js-", "go-", "rust-", "ruby-", "php-", "lib"];
const SUFFIXES: &[&str] = &["-python", "-py", ".py", "-js", ".js", "-go", "-rs", ".rs", "-ruby", "-php", "-java"];

/// What the notes of all packages show.
pub struct Spellings<'a> {
    catalog: &'a Catalog,
    head: Option<&'a str>,
    programs: BTreeSet<&'a str>,
}

impl<'a> Spellings<'a> {
    pub fn of(catalog: &'a Catalog) -> Self {
        Self { catalog, head: optional_head(catalog), programs: programs(catalog) }
    }

    /// For the package that `release` belongs to.
    pub fn targets(&self, release: usize) -> Targets<'a> {
        let catalog = self.catalog;
        let package = catalog.releases[release].content.package.as_deref();
        let folder = catalog.project.folder_name.as_str();
        // A changelog that was copied into the reader's own project gets its title from that, but not its links.
        let linked = catalog.repo.as_ref().map(Repo::name).filter(|_| package.is_none());
        let given =
            [Some(catalog.product_of(release)), catalog.published_name(package), package.or(Some(folder)), linked];
        let mut names: BTreeSet<String> =
            given.into_iter().flatten().map(bare_name).filter(|name| !name.is_empty()).collect();
        for name in names.clone() {
            let stems = PREFIXES.iter().filter_map(|prefix| name.strip_prefix(prefix));
            let stems = stems.chain(SUFFIXES.iter().filter_map(|suffix| name.strip_suffix(suffix)));
            names.extend(stems.filter(|stem| stem.len() > 2).map(str::to_owned));
        }
        let project = || names.iter().map(|name| format!(r"{}\d?", loosely(name)));
        let singulars = names.iter().filter_map(|name| name.strip_suffix('s'));
        let modules = any_of(singulars.chain(self.head).map(loosely).chain(project()));
        let programs = any_of(self.programs.iter().copied().map(loosely).chain(project()));
        let terms = [("modules", modules), ("programs", programs), ("project", any_of(project()))];
        Targets::new(catalog, terms.map(|(name, term)| (name.to_owned(), term)).into())
    }
}

/// `tern` for `crates/Tern` and `tern-1.2.0`. `@acme/core` keeps its scope, since many have a `core`.
fn bare_name(name: &str) -> String {
    let name = if name.starts_with('@') { name } else { crate::model::short_package_name(name) };
    let has_version = |(_, end): &(&str, &str)| end.contains('.') && end.starts_with(|c: char| c.is_ascii_digit());
    name.rsplit_once('-').filter(has_version).map_or(name, |(name, _)| name).to_lowercase()
}

/// Notes that write both `TRN.Queue.open` and `Queue.close` show that the package is imported as `TRN`.
fn optional_head(catalog: &Catalog) -> Option<&str> {
    let paths = catalog.names.iter().filter(|name| !name.name.contains(['/', '-']));
    let paths: Vec<(Vec<&str>, bool)> = paths.map(|name| (path_parts(&name.name), name.events.is_empty())).collect();
    let own = paths.iter().filter(|(parts, is_only_mentioned)| parts.len() > 1 && !is_only_mentioned);
    let heads: BTreeSet<&str> = own.map(|(parts, _)| parts[0]).collect();
    let mut leads_to: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (parts, _) in paths.iter().filter(|(parts, _)| parts.len() > 1 && heads.contains(parts[1])) {
        leads_to.entry(parts[0]).or_default().insert(parts[1]);
    }
    leads_to.into_iter().max_by_key(|(_, heads)| heads.len()).filter(|(_, heads)| heads.len() > 2).map(|(head, _)| head)
}

/// The components, and the first word of each command in the notes.
fn programs(catalog: &Catalog) -> BTreeSet<&str> {
    let components = catalog.terms[catalog.terms_of(Facet::Component)].iter().map(|term| term.key.as_str());
    let scopes = catalog.names.iter().flat_map(|name| &name.events).flat_map(|event| &event.said.scopes);
    let scopes = scopes.filter(|scope| scope.kind == ScopeKind::Command).map(|scope| &scope.name);
    let commands = catalog.names.iter().filter(|name| name.kind == NameKind::Command).map(|name| &name.name);
    let commands = scopes.chain(commands).filter_map(|command| Some(command.split_once(' ')?.0));
    components.chain(commands).filter(|program| program.len() > 2 && !super::targets::is_common(program)).collect()
}
