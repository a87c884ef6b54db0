//! The words of the interface in the site's language. The English text is the key into each catalogue.

use std::collections::BTreeMap;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use unic_langid::LanguageIdentifier;

use crate::model::{Date, Diagnostic, OWN_WORDS, Position, Result, ThemeFiles};
use crate::source::decode;

#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "expected a text, or plural forms such as { one = \"…\", other = \"…\" }")]
pub enum Entry {
    Text(String),
    Plural(BTreeMap<String, String>),
}

#[derive(Default)]
pub struct Words {
    entries: FxHashMap<String, Entry>,
    /// `None` for a language that Unicode has no rules for, which then goes by the English ones.
    plurals: Option<PluralRules>,
    /// Whether any catalogue is in the site's language.
    pub has_language: bool,
}

const MONTHS: &str = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec";

impl Words {
    /// Each catalogue adds to those before it: English, then `de`, then `de-at`, and the theme's own after each bundled one.
    pub fn of(files: &ThemeFiles, language: &str) -> Result<Self> {
        let rules_of =
            |tag: &str| PluralRules::create(tag.parse::<LanguageIdentifier>().ok()?, PluralRuleType::CARDINAL).ok();
        let plurals = rules_of(language).or_else(|| rules_of(language.split('-').next()?));
        let mut words = Self { plurals, ..Self::default() };
        for name in catalogue_names(language) {
            for path in [format!("words/{name}.toml"), format!("{OWN_WORDS}{name}.toml")] {
                let Some(file) = files.get(&path) else { continue };
                let origin = file.origin.as_ref().map_or(path.into(), |origin| origin.to_string_lossy());
                let text = decode(file.bytes.to_vec(), &origin)?;
                let entries: BTreeMap<String, Entry> = toml::from_str(&text).map_err(|error| {
                    let position = Position::of(&origin, &text, error.span().map_or(0, |span| span.start));
                    Diagnostic::new(error.message(), "write each line as \"English text\" = \"your text\"").at(position)
                })?;
                words.entries.extend(entries);
                words.has_language |= language.to_lowercase().split('-').next() == name.split('-').next();
            }
        }
        Ok(words)
    }

    /// The entries that `script` may ask for.
    pub fn used_by(&self, script: &str) -> BTreeMap<&str, &Entry> {
        let differs = |key: &str, entry: &Entry| !matches!(entry, Entry::Text(text) if text == key);
        let used =
            self.entries.iter().filter(|(key, entry)| differs(key, entry) && script.contains(&format!("\"{key}\"")));
        used.map(|(key, entry)| (key.as_str(), entry)).collect()
    }

    pub fn get<'a>(&'a self, key: &'a str) -> &'a str {
        debug_assert!(self.entries.contains_key(key), "words/en.toml lacks {key:?}");
        self.plural(key, 2)
    }

    /// The form of the text that goes with `count`.
    pub fn plural<'a>(&'a self, key: &'a str, count: u64) -> &'a str {
        match self.entries.get(key) {
            Some(Entry::Text(text)) => text,
            Some(Entry::Plural(forms)) => {
                forms.get(self.form_for(count)).or(forms.get("other")).map_or(key, String::as_str)
            }
            None => key,
        }
    }

    fn form_for(&self, count: u64) -> &'static str {
        let english = if count == 1 { PluralCategory::ONE } else { PluralCategory::OTHER };
        match self.plurals.as_ref().and_then(|rules| rules.select(count).ok()).unwrap_or(english) {
            PluralCategory::ZERO => "zero",
            PluralCategory::ONE => "one",
            PluralCategory::TWO => "two",
            PluralCategory::FEW => "few",
            PluralCategory::MANY => "many",
            PluralCategory::OTHER => "other",
        }
    }

    /// The text with each `{name}` replaced by its value.
    pub fn format(&self, key: &str, values: &[(&str, &str)]) -> String {
        fill_in(self.get(key), |name| values.iter().find(|(known, _)| *known == name).map(|(_, value)| *value))
    }

    /// Like [`Self::format`], with `{count}` and in its plural form.
    pub fn count(&self, key: &str, count: usize, values: &[(&str, &str)]) -> String {
        let number = self.number(count as u64);
        let count_first = || std::iter::once(("count", number.as_str())).chain(values.iter().copied());
        fill_in(self.plural(key, count as u64), |name| {
            count_first().find(|(known, _)| *known == name).map(|(_, value)| value)
        })
    }

    /// `18758` as `18,758`.
    pub fn number(&self, number: u64) -> String {
        match number / 1000 {
            0 => number.to_string(),
            thousands => {
                let units = format!("{:03}", number % 1000);
                self.format("{thousands},{units}", &[("thousands", &self.number(thousands)), ("units", &units)])
            }
        }
    }

    pub fn date(&self, date: Date) -> String {
        let month = self.get(MONTHS).split(' ').nth(usize::from(date.month) - 1).unwrap_or_default();
        let (year, day) = (date.year.to_string(), date.day.unwrap_or(1).to_string());
        let pattern = if date.day.is_some() { "{month} {day}, {year}" } else { "{month} {year}" };
        self.format(pattern, &[("year", &year), ("month", month), ("day", &day)])
    }
}

/// Replaces each `{name}` that has a value. What a value holds is never replaced in turn.
pub fn fill_in<V: AsRef<str>>(text: &str, value: impl Fn(&str) -> Option<V>) -> String {
    let mut parts = text.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('}').and_then(|(name, rest)| Some((value(name)?, rest))) {
            Some((value, rest)) => filled.extend([value.as_ref(), rest]),
            None => filled.extend(["{", part]),
        }
    }
    filled
}

/// From the most general to the most specific.
fn catalogue_names(language: &str) -> Vec<String> {
    let language = language.to_lowercase();
    let mut names = vec!["en".to_owned()];
    // Chinese is told apart by its script, which most tags leave to the region.
    if matches!(language.as_str(), "zh" | "zh-cn" | "zh-sg") {
        names.push("zh-hans".into());
    }
    names.extend(language.match_indices('-').map(|(at, _)| language[..at].to_owned()));
    names.push(language);
    names.dedup();
    names
}
