//! Reads a file as text.

use std::io::Read;
use std::path::Path;

use crate::model::{Diagnostic, Position, Result};

/// Far above any real changelog: the largest known are a few megabytes.
const LARGEST_FILE: u64 = 64 << 20;

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let failed = Diagnostic::io("read", path);
    let file = std::fs::File::open(path).map_err(&failed)?;
    let size = file.metadata().map_err(&failed)?.len();
    let mut bytes = Vec::with_capacity(size.min(LARGEST_FILE) as usize + 1);
    file.take(LARGEST_FILE + 1).read_to_end(&mut bytes).map_err(&failed)?;
    if bytes.len() as u64 > LARGEST_FILE {
        let message = format!("{} is larger than {} MB", path.display(), LARGEST_FILE >> 20);
        return Err(Diagnostic::new(message, "split it, or leave it out with `exclude` in changebook.toml"));
    }
    Ok(bytes)
}

/// `name` is what an error calls the file.
pub fn read_text(path: &Path, name: &str) -> Result<String> {
    decode(read_bytes(path)?, name)
}

/// Decodes UTF-8, or whatever a byte order mark announces, and makes every line end in `\n`.
pub fn decode(bytes: Vec<u8>, name: &str) -> Result<String> {
    let not_text = |text: &str, offset: usize| {
        Diagnostic::new("this file is not UTF-8 text", "save it as UTF-8, or as UTF-16 with a byte order mark")
            .at(Position::of(name, text, offset))
    };
    let text = match encoding_rs::Encoding::for_bom(&bytes) {
        Some((encoding, _)) => match encoding.decode_with_bom_removal(&bytes) {
            (text, false) => text.into_owned(),
            (text, true) => return Err(not_text(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0))),
        },
        None => String::from_utf8(bytes)
            .map_err(|error| not_text(&String::from_utf8_lossy(error.as_bytes()), error.utf8_error().valid_up_to()))?,
    };
    // A zero byte is valid UTF-8, but it shows a binary file, or UTF-16 with no byte order mark.
    match memchr::memchr(0, text.as_bytes()) {
        Some(offset) => Err(not_text(&text, offset)),
        None => Ok(with_unix_line_endings(text)),
    }
}

fn with_unix_line_endings(text: String) -> String {
    if memchr::memchr(b'\r', text.as_bytes()).is_none() {
        return text;
    }
    let (mut unix, mut done) = (String::with_capacity(text.len()), 0);
    for at in memchr::memchr_iter(b'\r', text.as_bytes()) {
        unix.extend([&text[done..at], if text[at + 1..].starts_with('\n') { "" } else { "\n" }]);
        done = at + 1;
    }
    unix + &text[done..]
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_encoding_and_line_ending_gives_the_same_text() {
        for bytes in [&b"a\nb\n"[..], b"a\r\nb\r", b"\xEF\xBB\xBFa\nb\n", b"\xFF\xFEa\0\n\0b\0\n\0"] {
            assert_eq!(decode(bytes.to_vec(), "").unwrap(), "a\nb\n");
        }
    }

    #[test]
    fn an_error_points_at_the_first_bad_byte() {
        for bytes in [&b"a\nb\xE9"[..], b"a\nb\0", b"\xEF\xBB\xBFa\nb\xE9", b"\xEF\xBF\xBD\nb\xE9"] {
            assert_eq!(decode(bytes.to_vec(), "file").unwrap_err().position.unwrap().to_string(), "file:2:2");
        }
    }
}
