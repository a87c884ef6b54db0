//! Links from one project's folder to another's, and from the shared pages into them.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use tera::Value;

use crate::render::Site;
use crate::render::views::CARD_ROOT;

/// In text, each `<` is escaped, so this finds tags alone.
static TAG: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"<[a-z][^<>]*>").expect("a valid pattern"));
static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"( (?:href|src|poster)=")([^"]*)"#).expect("a valid pattern"));

impl Site {
    /// Gives each pull request of another project the path of its page there, so that it has none here.
    pub(in crate::render) fn lead_to_sister_pulls(&mut self) {
        let Some(directory) = &self.directory else { return };
        for (pull, path) in self.catalog.pulls.iter().zip(&mut self.paths.pulls).filter(|(pull, _)| pull.repo.is_some())
        {
            if let Some(page) = pull.url.as_ref().and_then(|url| directory.pull_page(url, &self.catalog)) {
                *path = page.into();
            }
        }
    }

    /// Leads each link to another project's pull request to its page on this site.
    pub(in crate::render) fn with_sister_links<'a>(&self, html: Cow<'a, str>, root: &str) -> Cow<'a, str> {
        if self.directory.is_none() || !html.contains(" href=\"http") {
            return html;
        }
        with_addresses(&html, |url| self.sister_page(url, root)).into_owned().into()
    }

    /// The page on this site for the address of another project's pull request.
    pub(in crate::render) fn sister_page(&self, url: &str, root: &str) -> Option<String> {
        Some([root, &self.directory.as_ref()?.pull_page(url, &self.catalog)?].concat())
    }

    /// One of this project's cards, for a shared page.
    pub(in crate::render) fn shared_card(&self, card: &Value) -> String {
        let in_folder = |url: &str| Some([CARD_ROOT, &self.folder, url.strip_prefix(CARD_ROOT)?].concat());
        with_addresses(card.as_str().unwrap_or_default(), in_folder).into_owned()
    }
}

fn with_addresses(html: &str, replace: impl Fn(&str) -> Option<String>) -> Cow<'_, str> {
    let address = |found: &Captures| [&found[1], replace(&found[2]).as_deref().unwrap_or(&found[2])].concat();
    TAG.replace_all(html, |tag: &Captures| ADDRESS.replace_all(&tag[0], &address).into_owned())
}
