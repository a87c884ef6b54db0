//! One pass over a note's text, which the rules for breaks and for names share.
//!
//! Most of a text is plain words, and each is looked up here, once. The tables read the few other pieces, such as
//! `--size=4` or `(beta)`, each in its own way.

use std::ops::Range;

use super::lexicon::{self, Entry};

pub struct Scan<'a> {
    pub text: &'a str,
    /// The parts of `text` that are in code font, ascending.
    pub code: &'a [Range<usize>],
    /// The parts of `text` that are blocks of code, ascending.
    pub code_blocks: &'a [Range<usize>],
    /// All of `text` but its spaces, in order.
    pub pieces: Vec<Piece>,
}

pub struct Piece {
    pub span: Range<usize>,
    pub kind: PieceKind,
}

pub enum PieceKind {
    /// Letters with no capital after the first. `mark` is a comma, colon or full stop that follows its span.
    Word {
        entry: &'static Entry,
        mark: Option<u8>,
    },
    /// Any other running text between two spaces.
    Other,
    Code,
    CodeBlock,
}

impl<'a> Scan<'a> {
    pub fn new(text: &'a str, code: &'a [Range<usize>], code_blocks: &'a [Range<usize>]) -> Self {
        let mut scan = Self { text, code, code_blocks, pieces: Vec::with_capacity(text.len() / 5 + 4) };
        let (mut code, mut blocks, mut at) = (code.iter().peekable(), code_blocks.iter().peekable(), 0);
        loop {
            let inline = code.next_if(|inline| blocks.peek().is_none_or(|block| inline.start < block.start));
            let Some(next) = inline.or_else(|| blocks.next()) else { break };
            if next.start >= at {
                scan.add_prose(at..next.start);
                let kind = if inline.is_some() { PieceKind::Code } else { PieceKind::CodeBlock };
                scan.pieces.push(Piece { span: next.clone(), kind });
            }
            at = at.max(next.end);
        }
        scan.add_prose(at..text.len());
        scan
    }

    /// For a text whose fonts are not known, such as a heading.
    pub fn of_plain(text: &'a str) -> Self {
        Self::new(text, &[], &[])
    }

    fn add_prose(&mut self, range: Range<usize>) {
        let Some(text) = self.text.get(..range.end) else { return };
        let (bytes, mut start) = (text.as_bytes(), range.start);
        let run_end = |mut at: usize, goes_on: fn(&u8) -> bool| {
            while bytes.get(at).is_some_and(goes_on) {
                at += 1;
            }
            at
        };
        while let Some(first) = bytes.get(start) {
            let letters_end =
                if first.is_ascii_alphabetic() { run_end(start + 1, u8::is_ascii_lowercase) } else { start };
            let end = run_end(letters_end, |byte| *byte != b' ');
            match bytes[letters_end..end] {
                ref mark @ ([] | [b',' | b':' | b'.']) if letters_end > start => {
                    let entry = lexicon::look_up(&text[start..letters_end]);
                    let kind = PieceKind::Word { entry, mark: mark.first().copied() };
                    self.pieces.push(Piece { span: start..letters_end, kind });
                }
                [] => {}
                _ => self.pieces.push(Piece { span: start..end, kind: PieceKind::Other }),
            }
            start = end + 1;
        }
    }
}

#[test]
fn a_text_is_cut_into_words_code_and_the_rest() {
    let text = "Drop  max jobs, --wait and readFile (now).\nlet a";
    let (code, block) = (6..14, 43..48);
    let scan = Scan::new(text, std::slice::from_ref(&code), std::slice::from_ref(&block));
    let describe = |piece: &Piece| match piece.kind {
        PieceKind::Word { .. } => text[piece.span.clone()].to_owned(),
        PieceKind::Other => format!("<{}>", &text[piece.span.clone()]),
        PieceKind::Code | PieceKind::CodeBlock => format!("`{}`", &text[piece.span.clone()]),
    };
    let pieces: Vec<String> = scan.pieces.iter().map(describe).collect();
    assert_eq!(pieces.join(" "), "Drop `max jobs` <,> <--wait> and <readFile> <(now).\n> `let a`");
}
