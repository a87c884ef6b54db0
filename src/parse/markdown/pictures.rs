//! Pictures that have one variant for light pages and one for dark.
//!
//! Each variant becomes an `<img>` with a class. A `<picture>` would follow the system's colours and not the site's.

use super::tags::HtmlTag;

struct Scheme {
    /// As in `(prefers-color-scheme: dark)`.
    name: &'static str,
    fragment: &'static str,
    class: &'static str,
}

const SCHEMES: [Scheme; 2] = [
    Scheme { name: "light", fragment: "#gh-light-mode-only", class: "markdown-light-only" },
    Scheme { name: "dark", fragment: "#gh-dark-mode-only", class: "markdown-dark-only" },
];

/// The address without a fragment such as `#gh-dark-mode-only`, and the class that stands for it.
pub fn split_scheme(url: &str) -> (&str, Option<&'static str>) {
    let found = SCHEMES.iter().find_map(|scheme| Some((url.strip_suffix(scheme.fragment)?, Some(scheme.class))));
    found.unwrap_or((url, None))
}

/// The addresses that the `<source>` tags of the open `<picture>` gave, in the order of [`SCHEMES`].
#[derive(Default)]
pub struct Variants([Option<String>; 2]);

impl Variants {
    /// Takes each tag in turn, and gives the HTML to write for it.
    pub fn rewrite(&mut self, mut tag: HtmlTag) -> String {
        let first_of_set = tag.get("srcset").and_then(|set| set.split_whitespace().next());
        let first_of_set = first_of_set.map(|url| url.trim_end_matches(',').to_owned());
        match (tag.name.as_str(), first_of_set) {
            ("picture", _) => *self = Self::default(),
            ("source", Some(url)) => {
                let media = tag.get("media").unwrap_or_default();
                if let Some(scheme) = SCHEMES.iter().position(|scheme| media.contains(scheme.name)) {
                    self.0[scheme].get_or_insert(url);
                }
                return String::new();
            }
            ("img", Some(url)) if tag.get("src").is_none() => tag.set("src", &url),
            _ => {}
        }
        if tag.name == "img" && self.0.iter().any(Option::is_some) {
            let variant = |(url, scheme): (Option<String>, &Scheme)| {
                let mut image = tag.clone();
                if let Some(url) = url {
                    image.set("src", &url);
                }
                image.set("class", scheme.class);
                image.to_string()
            };
            return std::mem::take(&mut self.0).into_iter().zip(&SCHEMES).map(variant).collect();
        }
        for name in ["src", "href"] {
            if let Some((url, Some(class))) = tag.get(name).map(str::to_owned).as_deref().map(split_scheme) {
                tag.set(name, url);
                tag.set("class", class);
            }
        }
        tag.to_string()
    }
}
