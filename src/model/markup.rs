//! Safe HTML with slots for what only the whole site knows, such as where a link leads.

/// Sanitized HTML. A slot is its letter and its escaped content, between two [`Markup::MARK`]s.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Markup(pub String);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    /// The value of an `href`: a path from the project's folder, perhaps with a fragment.
    Link,
    /// The value of a `src`, in the same form.
    Embed,
    /// `#12`, `!12` or `owner/name#12` in running text.
    Reference,
    /// `@handle` in running text.
    Mention,
    /// A language, a line break, and the code to highlight.
    Code,
    /// The id of a place that a footnote or `<a name>` marks.
    Anchor,
    /// A word of the interface, in English.
    Word,
}

pub enum Piece<'a> {
    Html(&'a str),
    Slot(Slot, &'a str),
}

const LETTERS: [(Slot, char); 7] = [
    (Slot::Link, 'L'),
    (Slot::Embed, 'E'),
    (Slot::Reference, 'R'),
    (Slot::Mention, 'M'),
    (Slot::Code, 'C'),
    (Slot::Anchor, 'A'),
    (Slot::Word, 'W'),
];

impl Markup {
    /// A noncharacter, which Unicode keeps for a program's own use. The parser takes it out of its input.
    pub const MARK: char = '\u{FDD0}';
    /// No section's id starts with `cb-`, and none of a theme's with this.
    pub const ANCHOR_PREFIX: &str = "cb-at-";

    pub fn slot(slot: Slot, content: &str) -> String {
        format!("{0}{1}{content}{0}", Self::MARK, LETTERS[slot as usize].1)
    }

    pub fn has_slots(&self) -> bool {
        !self.0.is_ascii() && self.0.contains(Self::MARK)
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        Self::pieces_of(&self.0)
    }

    pub fn pieces_of(html: &str) -> impl Iterator<Item = Piece<'_>> {
        html.split(Self::MARK).enumerate().map(|(index, piece)| {
            let slot = LETTERS.iter().find(|(_, letter)| index % 2 == 1 && piece.starts_with(*letter));
            slot.map_or(Piece::Html(piece), |(slot, _)| Piece::Slot(*slot, &piece[1..]))
        })
    }
}
