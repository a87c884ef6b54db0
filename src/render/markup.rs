//! Fills the slots that the parser left in its HTML.

use std::borrow::Cow;

use html_escape::{decode_html_entities, encode_double_quoted_attribute};
use tera::Value;

use super::Site;
use super::highlight::highlight;
use super::paths::{self, Paths};
use crate::link::Target;
use crate::model::{Markup, Piece, Slot};

impl Site {
    /// The HTML for a page from which `root` leads to the site's root.
    pub(super) fn fill(&self, markup: &Markup, root: &str) -> Value {
        Value::safe_string(&self.filled(markup, root))
    }

    /// Like [`Self::fill`], but with the ids of its anchors. Only the text's own page has them, as ids must be unique.
    pub(super) fn fill_in_place(&self, markup: &Markup, root: &str) -> Value {
        Value::safe_string(&self.with_sister_links(self.fill_slots(markup, root, true), root))
    }

    pub(super) fn filled<'a>(&self, markup: &'a Markup, root: &str) -> Cow<'a, str> {
        self.with_sister_links(self.fill_slots(markup, root, false), root)
    }

    fn fill_slots<'a>(&self, markup: &'a Markup, root: &str, writes_ids: bool) -> Cow<'a, str> {
        if !markup.has_slots() {
            return markup.0.as_str().into();
        }
        let mut html = String::with_capacity(markup.0.len() + 128);
        let mut drops_quote = false;
        let mut pieces = markup.pieces().peekable();
        while let Some(piece) = pieces.next() {
            match piece {
                Piece::Html(text) if std::mem::take(&mut drops_quote) => {
                    html.push_str(text.strip_prefix('"').unwrap_or(text))
                }
                Piece::Html(text) => html.push_str(text),
                Piece::Slot(slot @ (Slot::Link | Slot::Embed), target) => {
                    match self.local_url(&decode_html_entities(target), slot, root) {
                        Some(url) => {
                            html.push_str(&encode_double_quoted_attribute(&url));
                            if let Some(Piece::Html(rest)) = pieces.peek()
                                && is_unsized_picture(&html, rest)
                                && let Some((width, height)) = self.size_of_picture(&decode_html_entities(target))
                            {
                                html += &format!("\" width=\"{width}\" height=\"{height}");
                            }
                        }
                        // Without its address, a link is plain text and an image is its description.
                        None => {
                            let attribute = [" href=\"", " src=\"", " poster=\""]
                                .into_iter()
                                .find(|attribute| html.ends_with(attribute));
                            html.truncate(html.len() - attribute.map_or(0, str::len));
                            drops_quote = attribute.is_some();
                        }
                    }
                }
                Piece::Slot(Slot::Reference, written) => push_link(&mut html, self.reference_url(written), written),
                Piece::Slot(Slot::Mention, written) => {
                    push_link(
                        &mut html,
                        self.catalog.find_author(written).map(|author| [root, &self.paths.terms[author]].concat()),
                        written,
                    );
                }
                Piece::Slot(Slot::Anchor, id) if writes_ids => html.extend(["<span id=\"", id, "\"></span>"]),
                Piece::Slot(Slot::Anchor, _) => {}
                Piece::Slot(Slot::Word, word) => html.push_str(&html_escape::encode_text(self.theme.words.get(word))),
                Piece::Slot(Slot::Code, block) => {
                    let (language, code) = block.split_once('\n').unwrap_or(("", block));
                    html.push_str(highlight(language, &decode_html_entities(code)).as_deref().unwrap_or(code));
                }
            }
        }
        html.into()
    }

    fn reference_url(&self, written: &str) -> Option<String> {
        let (repo, label) = match written.find(['#', '!', '@']) {
            Some(sigil) => {
                (Some(&written[..sigil]).filter(|repo| repo.contains('/')), written[sigil..].replace('@', ""))
            }
            None => (None, format!("#{}", written.rsplit('-').next()?)),
        };
        Some(self.catalog.repo.as_ref()?.link_to(repo, &label))
    }

    fn local_url(&self, target: &str, slot: Slot, root: &str) -> Option<String> {
        self.path_of(target).map(|path| [root, &path].concat()).or_else(|| self.outside_url(target, slot))
    }

    /// Where a file of the project, with an anchor, is on the site.
    pub(super) fn path_of(&self, target: &str) -> Option<String> {
        Some(match self.catalog.resolve(target) {
            Target::Release(release, anchor) => self.paths.in_release(release, anchor),
            Target::Page(page, anchor) => paths::with_anchor(&self.paths.pages[page], anchor),
            Target::Changelog(document) => {
                let package = &self.catalog.project.documents[document].releases[0].package;
                let index = self.catalog.packages.iter().position(|known| known.name == *package);
                index.map_or(Paths::RELEASES.to_owned(), |index| self.paths.packages[index].clone())
            }
            Target::Attachment(path) => paths::encode(&paths::attachment(path)),
            Target::Static(path) => paths::encode(path),
            Target::Elsewhere => return None,
        })
    }

    /// A file that the site lacks is a page of the separate documentation site, or else on the forge.
    pub(super) fn outside_url(&self, target: &str, slot: Slot) -> Option<String> {
        let Some((path, fragment)) = target.rsplit_once('#') else { return self.reference_url(target) };
        let page = path.strip_suffix(".md").map(|page| format!("{}/", page.trim_end_matches("/index")));
        let url = match &self.catalog.project.config.docs_url {
            Some(docs) if page.is_some() || path.starts_with('/') => {
                docs.0.join(&paths::encode(page.as_deref().unwrap_or(path))).ok()?.to_string()
            }
            _ => self.on_forge(path, slot == Slot::Embed)?,
        };
        Some(paths::with_anchor(&url, &paths::encode(fragment)))
    }

    /// Where the forge shows a file of the project, or serves it as it is when `raw`.
    pub(super) fn on_forge(&self, path: &str, raw: bool) -> Option<String> {
        let folder = url::Url::parse("file:///").ok()?.join(&paths::encode(&self.catalog.project.git.prefix)).ok()?;
        let in_repo = folder.join(&paths::encode(path)).ok()?;
        Some(self.catalog.repo.as_ref()?.file_url(&in_repo.path()[1..], raw))
    }
}

/// Whether the tag that `before` leaves open and `after` closes is a picture whose author gave it no size.
fn is_unsized_picture(before: &str, after: &str) -> bool {
    let (start, end) = (before.rsplit('<').next().unwrap_or_default(), after.split('>').next().unwrap_or_default());
    start.starts_with("img ") && ![start, end].iter().any(|part| part.contains(" width=") || part.contains(" height="))
}

fn push_link(html: &mut String, url: Option<String>, text: &str) {
    match url {
        Some(url) => html.extend(["<a href=\"", &encode_double_quoted_attribute(&url), "\">", text, "</a>"]),
        None => html.push_str(text),
    }
}
