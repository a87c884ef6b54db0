//! Splits a view into its shape and its texts, in one walk over what it serializes.

use std::fmt::Error;
use std::ops::Range;

use serde::ser::{self, Impossible, Serialize, Serializer};
use tera::Value;

/// A text that is HTML already.
#[derive(Clone)]
pub struct Html(pub Value);

impl Serialize for Html {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => self.0.serialize(serializer),
            false => serializer.serialize_bytes(self.0.as_str().unwrap_or_default().as_bytes()),
        }
    }
}

/// In bytes. A larger shape seldom comes twice, and cutting its stencil costs more than one run of the template.
pub const LONGEST_KEY: usize = 256;

#[derive(Default)]
pub struct Shape {
    /// All of the view but its texts. Field names are left out, as one template has one type of view.
    key: Vec<u8>,
    texts: Vec<Text>,
    /// The plain texts in a row, and those that are HTML.
    plain: String,
    html: Vec<u8>,
    needs_escapes: bool,
}

enum Text {
    /// An empty text, or the name of an enum's variant. A template may ask for those, so they are part of the key.
    Fixed,
    Plain(Range<usize>),
    Html(Range<usize>),
}

impl Shape {
    /// Becomes the shape of `view`. Fails where its key would be too long.
    pub fn read(&mut self, view: &impl Serialize) -> Result<(), Error> {
        self.key.clear();
        self.texts.clear();
        self.plain.clear();
        self.html.clear();
        view.serialize(&mut *self)?;
        // With no early exit, the compiler tests many bytes at once.
        let is_special = |byte: u8| matches!(byte, b'&' | b'<' | b'>' | b'"' | b'\'');
        self.needs_escapes = self.plain.bytes().fold(false, |found, byte| found | is_special(byte));
        Ok(())
    }

    pub fn key(&self) -> &[u8] {
        &self.key
    }

    /// For each text in turn, whether a stencil has a blank for it.
    pub fn blanks(&self) -> impl Iterator<Item = bool> {
        self.texts.iter().map(|text| !matches!(text, Text::Fixed))
    }

    /// Appends a text as HTML.
    pub fn write_text(&self, number: usize, out: &mut Vec<u8>) {
        match &self.texts[number] {
            Text::Fixed => {}
            Text::Plain(range) if self.needs_escapes => drop(tera::escape_html(&self.plain[range.clone()], out)),
            Text::Plain(range) => out.extend(&self.plain.as_bytes()[range.clone()]),
            Text::Html(range) => out.extend(&self.html[range.clone()]),
        }
    }

    fn add_sign(&mut self, sign: u8) -> Result<(), Error> {
        self.key.push(sign);
        if self.key.len() > LONGEST_KEY { Err(Error) } else { Ok(()) }
    }

    fn add_text(&mut self, text: Text) -> Result<(), Error> {
        let sign = if matches!(text, Text::Fixed) { b'"' } else { b'_' };
        self.texts.push(text);
        self.add_sign(sign)
    }
}

macro_rules! numbers {
    ($($method:ident($type:ty)),*) => {$(
        fn $method(self, number: $type) -> Result<(), Error> {
            self.key.push(b'#');
            self.key.extend(number.to_le_bytes());
            Ok(())
        }
    )*};
}

impl Serializer for &mut Shape {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeTupleStruct = Impossible<(), Error>;
    type SerializeTupleVariant = Impossible<(), Error>;
    type SerializeStructVariant = Impossible<(), Error>;

    numbers!(serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64), serialize_f32(f32));
    numbers!(serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64), serialize_f64(f64));

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_str(self, text: &str) -> Result<(), Error> {
        let start = self.plain.len();
        self.plain.push_str(text);
        self.add_text(if text.is_empty() { Text::Fixed } else { Text::Plain(start..self.plain.len()) })
    }

    fn serialize_bytes(self, html: &[u8]) -> Result<(), Error> {
        let start = self.html.len();
        self.html.extend(html);
        self.add_text(if html.is_empty() { Text::Fixed } else { Text::Html(start..self.html.len()) })
    }

    fn serialize_unit_variant(self, _: &str, index: u32, _: &str) -> Result<(), Error> {
        self.key.extend([b'.', u8::try_from(index).map_err(|_| Error)?]);
        self.add_text(Text::Fixed)
    }

    fn serialize_bool(self, value: bool) -> Result<(), Error> {
        self.add_sign(u8::from(value))
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.add_sign(b'-')
    }

    fn serialize_unit(self) -> Result<(), Error> {
        self.serialize_none()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Error> {
        self.add_sign(b'[').map(|()| self)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Error> {
        self.serialize_seq(None)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Error> {
        self.serialize_seq(None)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, Error> {
        self.serialize_seq(None)
    }

    fn serialize_char(self, _: char) -> Result<(), Error> {
        Err(Error)
    }

    fn serialize_unit_struct(self, _: &str) -> Result<(), Error> {
        Err(Error)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, _: &str, _: &T) -> Result<(), Error> {
        Err(Error)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Impossible<(), Error>, Error> {
        Err(Error)
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, _: &str, _: usize) -> Result<Impossible<(), Error>, Error> {
        Err(Error)
    }

    fn serialize_struct_variant(self, _: &str, _: u32, _: &str, _: usize) -> Result<Impossible<(), Error>, Error> {
        Err(Error)
    }
}

macro_rules! container {
    ($trait:ident, $method:ident($($name:ty)?) $(, $other:item)?) => {
        impl ser::$trait for &mut Shape {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> Result<(), Error> {
                value.serialize(&mut **self)
            }

            fn end(self) -> Result<(), Error> {
                self.add_sign(b']')
            }

            $($other)?
        }
    };
}

container!(SerializeSeq, serialize_element());
container!(SerializeTuple, serialize_element());
container!(SerializeStruct, serialize_field(&'static str));
container!(
    SerializeMap,
    serialize_value(),
    fn serialize_key<T: Serialize + ?Sized>(&mut self, _: &T) -> Result<(), Error> {
        Ok(())
    }
);
