//! Parts a view into its shape and its texts, in one walk over what it serializes.

use std::fmt::Error;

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

pub struct Shape {
    /// The template's name, and all of the view but its texts. Field names are left out, as one template has one type of view.
    pub key: Vec<u8>,
    /// For each text, whether it is left out of the key. A template may ask for an enum's name, and whether a text is empty.
    pub is_blank: Vec<bool>,
    /// The texts as HTML, and where each ends.
    html: Vec<u8>,
    ends: Vec<usize>,
}

impl Shape {
    pub fn of(template: &str, view: &impl Serialize) -> Self {
        let mut key = Vec::with_capacity(256);
        key.extend(template.as_bytes());
        let mut shape = Self {
            key,
            is_blank: Vec::with_capacity(64),
            html: Vec::with_capacity(4096),
            ends: Vec::with_capacity(64),
        };
        view.serialize(&mut shape).expect("a view is made of structs, lists, texts and numbers");
        shape
    }

    pub fn html(&self, text: usize) -> &[u8] {
        &self.html[text.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[text]]
    }

    fn note(&mut self, sign: u8) -> Result<(), Error> {
        self.key.push(sign);
        Ok(())
    }

    fn end_text(&mut self, is_blank: bool) -> Result<(), Error> {
        self.is_blank.push(is_blank);
        self.ends.push(self.html.len());
        self.note(if is_blank { b'_' } else { b'"' })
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
        // Most are short names and paths, for which the call would cost more than the copy.
        if text.bytes().all(|byte| !matches!(byte, b'&' | b'<' | b'>' | b'"' | b'\'')) {
            self.html.extend(text.as_bytes());
        } else {
            tera::escape_html(text, &mut self.html).map_err(|_| Error)?;
        }
        self.end_text(!text.is_empty())
    }

    fn serialize_bytes(self, html: &[u8]) -> Result<(), Error> {
        self.html.extend(html);
        self.end_text(!html.is_empty())
    }

    fn serialize_unit_variant(self, _: &str, index: u32, _: &str) -> Result<(), Error> {
        self.serialize_u32(index)?;
        self.end_text(false)
    }

    fn serialize_bool(self, value: bool) -> Result<(), Error> {
        self.note(u8::from(value))
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.note(b'-')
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
        self.note(b'[').map(|()| self)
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
                self.note(b']')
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
