//! Ascending numbers as short text, since a page opened from disk can load nothing but scripts.

/// The first of 64 characters in a row that need no escape in a string.
const FIRST_DIGIT: u8 = b'(';
/// The backslash would be among them, so `~` stands for it.
const BACKSLASH: u8 = b'~';

/// Writes each number as its distance from the last, five bits to a character, lowest first.
/// The sixth bit says that more follow.
pub fn encode(numbers: impl IntoIterator<Item = u32>, text: &mut String) {
    let mut last = 0;
    for number in numbers {
        let mut rest = number - std::mem::replace(&mut last, number);
        loop {
            let digit = FIRST_DIGIT + (rest & 31) as u8 + if rest > 31 { 32 } else { 0 };
            text.push(char::from(if digit == b'\\' { BACKSLASH } else { digit }));
            rest >>= 5;
            if rest == 0 {
                break;
            }
        }
    }
}
