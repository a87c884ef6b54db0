//! The keys of `changebook.toml`. docs/configuration.md describes each.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::{Date, Kind, Listing, Position, Repo, Status, Version};

/// The user's `words/de.toml` is kept as `words/own/de.toml`, since it only adds to the bundled file.
pub const OWN_WORDS: &str = "words/own/";

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub title: Option<String>,
    pub description: Option<String>,
    pub repo: Option<Repo>,
    pub base_url: Option<WebUrl>,
    pub docs_url: Option<WebUrl>,
    #[serde(deserialize_with = "one_or_many")]
    pub content: Vec<String>,
    pub exclude: Vec<String>,
    pub theme: Option<String>,
    pub logo: Option<String>,
    pub logo_dark: Option<String>,
    pub favicon: Option<String>,
    /// For link previews.
    pub image: Option<String>,
    pub show_title: Option<bool>,
    #[serde(deserialize_with = "hex_colour")]
    pub accent: Option<String>,
    #[serde(deserialize_with = "language_tag")]
    pub language: Option<String>,
    pub nav: Vec<NavLink>,
    pub pr_pages: Option<bool>,
    /// For hosts that redirect `x.html` to `x`.
    pub clean_urls: bool,
    #[serde(deserialize_with = "one_or_many")]
    pub pull_requests: Vec<String>,
    pub labels: LabelPrefixes,
    pub git_authors: bool,
    pub aliases: Aliases,
    pub sections: BTreeMap<SectionMeaning, Vec<String>>,
    /// Keyed by `VERSION` or `PACKAGE/VERSION`.
    pub releases: BTreeMap<toml::Spanned<String>, ReleaseOverride>,
    /// Keyed by `SERIES` or `PACKAGE/SERIES`.
    pub series: BTreeMap<toml::Spanned<String>, SeriesFacts>,
    /// Keyed by `VERSION#ANCHOR` or `PACKAGE/VERSION#ANCHOR`.
    pub notes: BTreeMap<toml::Spanned<String>, NoteOverride>,
    /// For themes.
    pub extra: toml::Table,
    pub redirects: BTreeMap<toml::Spanned<String>, String>,
    /// Each has `path`, may have `name`, and may have any other key.
    pub projects: Vec<toml::Spanned<toml::Table>>,
    /// Set for a project that is one of several on a site.
    #[serde(skip)]
    pub listing: Option<Listing>,
    /// The file as written, to place messages about its keys.
    #[serde(skip)]
    pub text: String,
}

impl Config {
    pub const FILE: &str = "changebook.toml";

    pub fn language(&self) -> &str {
        self.language.as_deref().unwrap_or("en")
    }

    /// The patterns of what is not published: `exclude`, and those of `content` that start with `!`.
    pub fn exclusions(&self) -> Vec<String> {
        let negated = self
            .content
            .iter()
            .filter_map(|entry| entry.strip_prefix('!'))
            .map(|path| format!("/{}", path.trim_start_matches("./")));
        self.exclude
            .iter()
            .map(|pattern| pattern.strip_prefix("./").map_or(pattern.clone(), |path| format!("/{path}")))
            .chain(negated)
            .collect()
    }

    /// The line of a key at the top level.
    pub fn position_of_key(&self, key: &str) -> Position {
        let line = self.text.lines().position(|line| line.split(['=', '.']).next().map(str::trim) == Some(key));
        let listed = self.listing.as_ref().filter(|listing| listing.overrides.contains_key(key));
        listed.and_then(|listing| listing.position.clone()).unwrap_or(Position::line(Self::FILE, 1 + line.unwrap_or(0)))
    }

    pub fn position_of<T>(&self, key: &toml::Spanned<T>) -> Position {
        let listed = self.listing.as_ref().filter(|_| key.span().start > self.text.len());
        let own = || Position::of(Self::FILE, &self.text, key.span().start);
        listed.and_then(|listing| listing.position.clone()).unwrap_or_else(own)
    }
}

/// Splits a key of the config into its package, if it has one, and the rest: `core/1.2.0`, or just `1.2.0`.
pub fn split_off_package(key: &str) -> (Option<&str>, &str) {
    key.rsplit_once('/').map_or((None, key), |(package, rest)| (Some(package), rest))
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct NavLink {
    pub title: String,
    pub url: String,
}

/// Each table maps a name as written to the name that it stands for.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Aliases {
    pub authors: BTreeMap<String, String>,
    pub sigs: BTreeMap<String, String>,
    pub components: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReleaseOverride {
    pub date: Option<Date>,
    pub status: Option<Status>,
    pub previous: Option<Version>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SeriesFacts {
    pub end_of_life: Option<Date>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NoteOverride {
    pub kind: Option<Kind>,
    pub action_required: Option<bool>,
    pub breaking: Option<bool>,
}

/// The prefixes of pull request labels that name a SIG, a component or a kind, such as the `sig/` of `sig/node`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LabelPrefixes {
    #[serde(deserialize_with = "one_or_many")]
    pub sig: Vec<String>,
    #[serde(deserialize_with = "one_or_many")]
    pub component: Vec<String>,
    #[serde(deserialize_with = "one_or_many")]
    pub kind: Vec<String>,
}

impl Default for LabelPrefixes {
    fn default() -> Self {
        Self { sig: vec!["sig/".into()], component: vec!["area/".into()], kind: vec!["kind/".into()] }
    }
}

/// What a project says that one of its own section titles means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub enum SectionMeaning {
    Kind(Kind),
    ActionRequired,
    Prose,
}

impl TryFrom<String> for SectionMeaning {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        match key.replace('_', "-").as_str() {
            "action-required" => Ok(Self::ActionRequired),
            "prose" => Ok(Self::Prose),
            name => Kind::ALL.into_iter().find(|kind| kind.key() == name).map(Self::Kind).ok_or_else(|| {
                let kinds = Kind::ALL.map(Kind::key).join(", ");
                format!("unknown key `{key}`, expected action-required, prose or a kind: {kinds}")
            }),
        }
    }
}

/// An absolute web address that ends in a slash.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct WebUrl(pub url::Url);

impl TryFrom<String> for WebUrl {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        url::Url::parse(&format!("{}/", text.trim().trim_end_matches('/')))
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https") && url.query().or(url.fragment()).is_none())
            .filter(|url| url.username().is_empty() && url.password().is_none())
            .map(Self)
            .ok_or_else(|| "expected an address such as https://example.org/notes/, without query or password".into())
    }
}

fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    match toml::Value::deserialize(deserializer)? {
        toml::Value::String(one) => Ok(vec![one]),
        many => many.try_into().map_err(|_| D::Error::custom("expected a text or a list of texts")),
    }
}

/// The colour goes into a stylesheet, so it may hold nothing else.
fn hex_colour<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let text = String::deserialize(deserializer)?;
    match text.strip_prefix('#') {
        Some(digits) if matches!(digits.len(), 3 | 6) && digits.bytes().all(|b| b.is_ascii_hexdigit()) => {
            Ok(Some(text))
        }
        _ => Err(D::Error::custom(format!("`{text}` is not a colour such as #326ce5"))),
    }
}

/// Also takes a locale's name: `en_US.UTF-8` is `en-US`.
fn language_tag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let text = String::deserialize(deserializer)?;
    let tag = text.trim().split(['.', '@']).next().unwrap_or_default().replace('_', "-");
    let is_subtag = |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_alphanumeric());
    if tag.starts_with(char::is_alphabetic) && tag.split('-').all(is_subtag) {
        Ok(Some(tag))
    } else {
        Err(D::Error::custom(format!("`{text}` is not a language tag such as en, de or pt-BR")))
    }
}
