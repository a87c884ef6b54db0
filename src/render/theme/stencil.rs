//! Runs a template once for each shape that its variables take, and then only fills in the texts.
//!
//! Thousands of notes differ in nothing but their words: one pull request, one author, two SIGs. The shape of a view is
//! all of it but its texts. The template's output for a shape, with a blank for each text, is a stencil. That is right
//! only for a template that prints its texts and never looks into them, as the bundled ones do.
//! [`overrides`](super::overrides) tells which edited ones do too.

use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};
use std::sync::{LazyLock, PoisonError};

use serde::Serialize;
use tera::Value;

use super::shape::{LONGEST_KEY, Shape};
use crate::model::Result;
use crate::render::cache::KeyedCache;

/// Stands for a blank while the template runs, and the number of its text follows in two hex digits. It is random, so
/// that no text can imitate it.
static MARK: LazyLock<String> = LazyLock::new(|| format!("[{:016x}]", RandomState::new().hash_one(())));
/// Each text takes a byte of a shape's key, so no shape has more.
static BLANKS: LazyLock<Vec<Value>> =
    LazyLock::new(|| (0..LONGEST_KEY).map(|number| format!("{}{number:02x}", *MARK).into()).collect());

thread_local! {
    /// Kept for the sake of its buffers.
    static SHAPE: RefCell<Shape> = RefCell::default();
}

/// The stencils of one template, by the keys of their shapes.
#[derive(Default)]
pub struct Stencils(KeyedCache<Vec<u8>, Stencil>);

impl Stencils {
    /// Appends the template's output to `out`. `run` renders it, and is called only for a new or large shape.
    pub fn write(
        &self,
        view: &impl Serialize,
        run: impl FnOnce(Value, &mut Vec<u8>) -> Result<()>,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        SHAPE.with_borrow_mut(|shape| {
            if shape.read(view).is_err() {
                return run(Value::from_serializable(view), out);
            }
            if let Some(stencil) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(shape.key()) {
                stencil.fill(shape, out);
                return Ok(());
            }
            let mut marked = Vec::with_capacity(4096);
            run(with_blanks(&Value::from_serializable(view), &mut shape.blanks().enumerate()), &mut marked)?;
            let stencil = Stencil::cut(&marked);
            stencil.fill(shape, out);
            self.0.write().unwrap_or_else(PoisonError::into_inner).insert(shape.key().to_vec(), stencil);
            Ok(())
        })
    }
}

/// `texts` has the number of each text of `value` in turn, and whether it is to be a blank.
fn with_blanks(value: &Value, texts: &mut impl Iterator<Item = (usize, bool)>) -> Value {
    if let Some(fields) = value.as_map() {
        // A clone keeps the hashes of the names.
        let mut fields = fields.clone();
        fields.values_mut().for_each(|field| *field = with_blanks(field, texts));
        fields.into()
    } else if let Some(items) = value.as_array().filter(|items| !items.is_empty()) {
        items.iter().map(|item| with_blanks(item, texts)).collect::<Vec<_>>().into()
    } else if let Some((number, true)) = value.is_string().then(|| texts.next()).flatten() {
        BLANKS[number].clone()
    } else {
        value.clone()
    }
}

struct Stencil {
    html: Box<[u8]>,
    /// Each as its place in `html`, and the number of the text that fills it.
    blanks: Box<[(u32, u8)]>,
}

impl Stencil {
    fn cut(marked: &[u8]) -> Self {
        let (mut html, mut blanks, mut done) = (Vec::with_capacity(marked.len()), Vec::new(), 0);
        for at in memchr::memmem::find_iter(marked, MARK.as_bytes()) {
            html.extend(&marked[done..at]);
            done = at + MARK.len() + 2;
            let digits = marked[done - 2..done].iter().filter_map(|digit| char::from(*digit).to_digit(16));
            blanks.push((html.len() as u32, digits.fold(0, |number, digit| 16 * number + digit as u8)));
        }
        html.extend(&marked[done..]);
        Self { html: html[..].into(), blanks: blanks[..].into() }
    }

    fn fill(&self, shape: &Shape, out: &mut Vec<u8>) {
        let mut done = 0;
        for &(place, number) in &self.blanks {
            out.extend(&self.html[done..place as usize]);
            shape.write_text(number.into(), out);
            done = place as usize;
        }
        out.extend(&self.html[done..]);
    }
}
