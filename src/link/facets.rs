//! A facet is a way to index notes, such as by author. Pages, paths, filters, JSON and the browser all use this table.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Facet {
    Author,
    Sig,
    Component,
    Cve,
    Proposal,
    Kind,
}

#[derive(Serialize)]
pub struct FacetInfo {
    /// As a filter of the search, as in `sig:node`.
    pub key: &'static str,
    /// Its folder on the site, and its field in a note's JSON and template.
    pub folder: &'static str,
    pub name: &'static str,
    pub plural: &'static str,
    /// The title of a value's page.
    #[serde(skip)]
    pub title: &'static str,
    /// Its values are ids such as `CVE-2024-1234`. They keep their capitals, their index tells what each is about,
    /// and they have neither a chart nor a menu.
    pub has_ids: bool,
}

impl Facet {
    /// In the order of menus.
    pub const ALL: [Self; 6] = [Self::Kind, Self::Sig, Self::Component, Self::Author, Self::Cve, Self::Proposal];

    /// The facets of which a note may have several values. That is all but `Kind`.
    pub fn lists() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|facet| *facet != Self::Kind)
    }

    pub fn info(self) -> FacetInfo {
        let (key, folder, name, plural, title, has_ids) = match self {
            Self::Author => ("author", "authors", "Author", "Authors", "{name}", false),
            Self::Sig => ("sig", "sigs", "SIG", "SIGs", "SIG {name}", false),
            Self::Component => ("component", "components", "Component", "Components", "{name}", false),
            Self::Cve => ("cve", "cves", "CVE", "CVEs", "{name}", true),
            Self::Proposal => ("proposal", "proposals", "Proposal", "Proposals", "{name}", true),
            Self::Kind => ("kind", "kinds", "Kind", "Kinds", "{name}", false),
        };
        FacetInfo { key, folder, name, plural, title, has_ids }
    }
}

/// Serializes as its folder. It is written as an enum variant and not as a string, because the templates that are
/// rendered once and then filled in may compare variants but not strings (see ARCHITECTURE.md, "Rendering").
impl Serialize for Facet {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant("Facet", *self as u32, self.info().folder)
    }
}
