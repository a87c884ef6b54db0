//! Renders a template once for each shape that its variables take, and then only fills in the texts.
//!
//! Thousands of notes differ in nothing but their words: one pull request, one author, two SIGs. Their view holds a
//! [`Blank`] for each text, so it is the same view, and Tera runs once for all of them. That is right only for a
//! template that prints its texts and never looks into them. The bundled ones keep to that, and the user's own are
//! rendered in full.

use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::sync::{Arc, LazyLock};

use serde::{Serialize, Serializer};
use tera::Value;

use super::cache::{KeyedCache, cached_by_key};
use super::theme::{Theme, piece};
use crate::model::Result;

/// Stands around a blank's number while Tera runs. It is random, so that no text can imitate it.
static MARK: LazyLock<String> = LazyLock::new(|| format!("[{:x}]", RandomState::new().hash_one(())));

/// A text in a view.
pub enum Blank {
    Numbered(u32),
    Filled(Value),
}

/// Where a view is hashed, the only filled blanks are empty ones.
impl Hash for Blank {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(if let Self::Numbered(number) = self { *number } else { u32::MAX });
    }
}

impl Serialize for Blank {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::Numbered(number) => serializer.collect_str(&format_args!("{0}{number}{0}", *MARK)),
            Self::Filled(value) => value.serialize(serializer),
        }
    }
}

/// A template's output, as runs of HTML that are each followed by a blank, but for the last.
type Stencil = Arc<[(String, Option<usize>)]>;

/// By the template's name and the shape of its view.
pub type Stencils = KeyedCache<Vec<u8>, Stencil>;

/// One use of a template.
pub struct Form<'a> {
    theme: &'a Theme,
    template: &'a str,
    has_blanks: bool,
    /// What goes into the blanks, as HTML, and where each ends.
    html: Vec<u8>,
    ends: Vec<usize>,
}

impl Theme {
    /// For a template that is rendered many times from views of a few shapes.
    pub fn form<'a>(&'a self, template: &'a str) -> Form<'a> {
        let (html, ends) = (Vec::with_capacity(4096), Vec::with_capacity(64));
        Form { theme: self, template, has_blanks: self.is_bundled(template), html, ends }
    }

    /// For a view whose shape seldom recurs.
    pub fn plain_form<'a>(&'a self, template: &'a str) -> Form<'a> {
        Form { theme: self, template, has_blanks: false, html: vec![], ends: vec![] }
    }
}

impl Form<'_> {
    pub fn text(&mut self, text: &str) -> Blank {
        self.joined(&[text])
    }

    /// One text from its parts.
    pub fn joined(&mut self, parts: &[&str]) -> Blank {
        // A template may ask whether a text is empty, so that belongs to the shape.
        if !self.has_blanks || parts.iter().all(|part| part.is_empty()) {
            return Blank::Filled(parts.concat().into());
        }
        for part in parts {
            // Most are short names and paths, for which the call would cost more than the copy.
            if part.bytes().all(|byte| !matches!(byte, b'&' | b'<' | b'>' | b'"' | b'\'')) {
                self.html.extend(part.as_bytes());
            } else {
                let _ = tera::escape_html(part, &mut self.html);
            }
        }
        self.close_blank()
    }

    pub fn html(&mut self, html: &str) -> Blank {
        if !self.has_blanks || html.is_empty() {
            return Blank::Filled(Value::safe_string(html));
        }
        self.html.extend(html.as_bytes());
        self.close_blank()
    }

    /// HTML that was rendered before.
    pub fn piece(&mut self, piece: &Value) -> Blank {
        if self.has_blanks { self.html(piece.as_str().unwrap_or_default()) } else { Blank::Filled(piece.clone()) }
    }

    fn close_blank(&mut self) -> Blank {
        self.ends.push(self.html.len());
        Blank::Numbered(self.ends.len() as u32 - 1)
    }

    /// Appends the template's output to `out`.
    pub fn write(&self, view: &(impl Hash + Serialize), out: &mut Vec<u8>) -> Result<()> {
        if !self.has_blanks {
            return self.theme.render(self.template, view, out);
        }
        let mut shape = Shape(Vec::with_capacity(512));
        (self.template, view).hash(&mut shape);
        let stencil = cached_by_key(&self.theme.stencils, shape.0, |_| self.cut_stencil(view))?;
        self.fill(&stencil, out);
        Ok(())
    }

    /// The output as a piece for other templates.
    pub fn finish(self, view: &(impl Hash + Serialize)) -> Result<Value> {
        piece(|html| self.write(view, html))
    }

    fn cut_stencil(&self, view: &impl Serialize) -> Result<Stencil> {
        let mut marked = Vec::new();
        self.theme.render(self.template, view, &mut marked)?;
        let marked = String::from_utf8_lossy(&marked);
        let mut parts = marked.split(&**MARK);
        let run = || Some((parts.next()?.to_owned(), parts.next().and_then(|number| number.parse().ok())));
        Ok(std::iter::from_fn(run).collect())
    }

    fn fill(&self, stencil: &Stencil, out: &mut Vec<u8>) {
        for (html, blank) in stencil.iter() {
            out.extend(html.as_bytes());
            if let Some(blank) = *blank {
                out.extend(&self.html[blank.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[blank]]);
            }
        }
    }
}

/// Keeps all that a view feeds to a hash, so that no two shapes can be taken for one.
struct Shape(Vec<u8>);

impl Hasher for Shape {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
    }

    fn finish(&self) -> u64 {
        crate::model::stable_hash(&self.0)
    }
}
