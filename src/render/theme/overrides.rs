//! Reads the tags of a theme's own templates, so that it pays only for what it uses.
//!
//! A stencil is right for a template that never looks into a text. That is known of the bundled tags in their bundled
//! places, and of a few plain forms. Any other tag makes its template run every time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::model::ThemeFiles;

/// A comment, or a tag with its content as the one group. A tag's end may stand within its quotes.
static TAG: LazyLock<Regex> = LazyLock::new(|| {
    let content = r#"((?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|.)*?)"#;
    Regex::new(&format!(r"(?s)\{{#.*?#\}}|\{{\{{{content}\}}\}}|\{{%{content}%\}}")).expect("a valid pattern")
});

/// The tags that only print a value or ask whether it is empty, or that look into nothing but `site`.
static PLAIN: LazyLock<Regex> = LazyLock::new(|| {
    let (path, quoted) = (r"[a-z_][a-zA-Z0-9_]*(\??\.[a-z_][a-zA-Z0-9_]*)*", r#""[^"\\]*""#);
    let forms = [
        format!(r"((el)?if )?(not )?({path}|{quoted})( (and|or) (not )?({path}|{quoted}))*"),
        format!(r"({quoted}|site\.{path})( ?\| ?[a-z_]+)*"),
        format!(r"for [a-z_]+ in site\.{path}|(extends|include) {quoted}|(end)?block {path}|super\(\)"),
    ];
    Regex::new(&format!("^({})$", forms.join("|"))).expect("a valid pattern")
});

/// The template that a tag extends or includes, or a component that it calls.
static USED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"^(?:extends|include) "([^"]*)"|(<[a-zA-Z0-9_.]+)"#).expect("a valid pattern"));

/// The tags of each template by its name, and of each component by `<` and its name.
pub struct Tags<'a>(BTreeMap<String, BTreeSet<&'a str>>);

impl<'a> Tags<'a> {
    pub fn of(templates: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let mut all: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
        for (name, text) in templates {
            let mut place = name.to_owned();
            for content in TAG.captures_iter(text).filter_map(|found| found.get(1).or(found.get(2))) {
                let tag = content.as_str().trim_matches('-').trim();
                if let Some(signature) = tag.strip_prefix("component ") {
                    place = format!("<{}", signature.split('(').next().unwrap_or_default().trim());
                }
                all.entry(place.clone()).or_default().insert(tag);
                if tag.starts_with("endcomponent") {
                    name.clone_into(&mut place);
                }
            }
        }
        Self(all)
    }

    pub fn of_bundled(files: &'a ThemeFiles) -> Self {
        Self::of(
            files
                .iter()
                .filter_map(|(path, file)| Some((path.strip_prefix("templates/")?, str::from_utf8(&file.bytes).ok()?))),
        )
    }

    /// Each tag that goes into the output of `template`, after its place.
    fn reached_from(&self, template: &str) -> BTreeSet<(&str, &str)> {
        let (mut reached, mut places) = (BTreeSet::new(), vec![template]);
        while let Some(place) = places.pop() {
            let Some((place, tags)) = self.0.get_key_value(place) else { continue };
            for tag in tags.iter().filter(|tag| reached.insert((place.as_str(), **tag))) {
                let used = USED.captures_iter(tag).filter_map(|found| found.get(1).or(found.get(2)));
                places.extend(used.map(|name| name.as_str()));
            }
        }
        reached
    }

    /// Whether `template` only prints its texts, as it does among the `bundled` ones.
    pub fn only_prints(&self, template: &str, bundled: &Tags) -> bool {
        let known = bundled.reached_from(template);
        let is_known = |place: &str, tag| known.contains(&(place.strip_prefix("default/").unwrap_or(place), tag));
        self.reached_from(template).into_iter().all(|(place, tag)| is_known(place, tag) || PLAIN.is_match(tag))
    }

    /// Whether a tag that is not a `bundled` one may read a variable or field called `name`.
    pub fn may_read(&self, name: &str, bundled: &Tags) -> bool {
        let is_known = |tag: &str| bundled.0.values().any(|tags| tags.contains(tag));
        let may_read = |tag: &&&str| [name, "json_encode", "__tera_context"].iter().any(|word| tag.contains(word));
        self.0.values().flatten().filter(may_read).any(|tag| !is_known(tag))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUNDLED: [(&str, &str); 2] = [
        ("note.html", "{{ html }}{{ <person who /> }}"),
        (
            "parts.html",
            "{% component person(who) %}{{ who.name }}{% endcomponent %}{% component day(date) %}{{ date | date }}{% endcomponent %}",
        ),
    ];

    fn only_prints(old: &str, new: &str) -> bool {
        let edited = BUNDLED.map(|(name, text)| (name, text.replace(old, new)));
        assert!(edited.iter().any(|(_, text)| text.contains(new)));
        Tags::of(edited.iter().map(|(name, text)| (*name, text.as_str())))
            .only_prints("note.html", &Tags::of(BUNDLED.into_iter()))
    }

    #[test]
    fn markup_comments_and_plain_tags_keep_the_stencil() {
        for new in [
            "<b>{{- who.name -}}</b>{# {{ who.name | upper }} #}",
            r#"{% if who.page and not credit %}{{ "Authors" | t }}{% else %}{{ site.title | upper }}{% endif %}"#,
        ] {
            assert!(only_prints("{{ who.name }}", new), "{new}");
        }
        assert!(only_prints("{{ date | date }}", "{{ date | upper }}"), "no note calls that component");
    }

    #[test]
    fn a_tag_that_may_look_into_a_text_gives_it_up() {
        for new in [
            "{{ who.name | upper }}",
            "{{ who.name[0] }}",
            r#"{% if who.name == "ann" %}{% endif %}"#,
            r#"{% if "a" in who.name %}{% endif %}"#,
            r#"{{ "}}" ~ who.name }}"#,
            "{% for letter in who.name %}{% endfor %}",
            "{% filter upper %}{{ who.name }}{% endfilter %}",
            "{{ date | date }}",
            "{{ <day date={who.name} /> }}",
        ] {
            assert!(!only_prints("{{ who.name }}", new), "{new}");
        }
    }
}
