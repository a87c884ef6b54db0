//! Runs a template once for each shape that its variables take, and then only fills in the texts.
//!
//! Thousands of notes differ in nothing but their words: one pull request, one author, two SIGs. The shape of a view is
//! all of it but its texts. The template's output for a shape, with a blank for each text, is a stencil. That is right
//! only for a template that prints its texts and never looks into them, as the bundled ones do.

use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, LazyLock};

use serde::Serialize;
use tera::Value;

use super::shape::Shape;
use crate::model::Result;
use crate::render::cache::{KeyedCache, cached_by_key};

/// Stands around a blank's number while the template runs. It is random, so that no text can imitate it.
static MARK: LazyLock<String> = LazyLock::new(|| format!("[{:x}]", RandomState::new().hash_one(())));

/// In bytes. A larger shape seldom comes twice, and cutting its stencil costs more than one run.
const LONGEST_RECURRING_SHAPE: usize = 256;

/// Runs of HTML, each but the last followed by the number of a text.
type Stencil = Arc<[(String, Option<usize>)]>;

#[derive(Default)]
pub struct Stencils(KeyedCache<Vec<u8>, Stencil>);

impl Stencils {
    /// Appends the output of `template` to `out`. `run` renders it, and is called only for a new or large shape.
    pub fn write(
        &self,
        template: &str,
        view: &impl Serialize,
        run: impl FnOnce(Value, &mut Vec<u8>) -> Result<()>,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let mut shape = Shape::of(template, view);
        if shape.key.len() > LONGEST_RECURRING_SHAPE {
            return run(Value::from_serializable(view), out);
        }
        let stencil = cached_by_key(&self.0, std::mem::take(&mut shape.key), |_| {
            let mut marked = Vec::new();
            run(with_blanks(&Value::from_serializable(view), &mut shape.is_blank.iter().enumerate()), &mut marked)?;
            Ok(cut(&String::from_utf8_lossy(&marked)))
        })?;
        for (html, blank) in stencil.iter() {
            out.extend(html.as_bytes());
            out.extend(blank.map_or(&[][..], |number| shape.html(number)));
        }
        Ok(())
    }
}

/// `texts` has the number of each text of `value` in turn, and whether it is to be a blank.
fn with_blanks<'a>(value: &Value, texts: &mut impl Iterator<Item = (usize, &'a bool)>) -> Value {
    if let Some(fields) = value.as_map() {
        fields.iter().map(|(name, field)| (name.clone(), with_blanks(field, texts))).collect::<tera::Map>().into()
    } else if let Some(items) = value.as_array() {
        items.iter().map(|item| with_blanks(item, texts)).collect::<Vec<_>>().into()
    } else if let Some((number, true)) = value.is_string().then(|| texts.next()).flatten() {
        format!("{0}{number}{0}", *MARK).into()
    } else {
        value.clone()
    }
}

fn cut(marked: &str) -> Stencil {
    let mut parts = marked.split(&**MARK);
    let run = || Some((parts.next()?.to_owned(), parts.next().and_then(|number| number.parse().ok())));
    std::iter::from_fn(run).collect()
}
