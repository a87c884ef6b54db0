//! The kinds of byte that a word holds, so that one pass over it answers most questions about its spelling.

pub const LOWER: u16 = 1;
pub const UPPER: u16 = 1 << 1;
pub const DIGIT: u16 = 1 << 2;
pub const HYPHEN: u16 = 1 << 3;
pub const UNDERSCORE: u16 = 1 << 4;
pub const SLASH: u16 = 1 << 5;
/// Stands before a member: `job.size`, `Job#size`.
pub const DOT: u16 = 1 << 6;
/// Part of `Job::size`, `job->size` or `App\Job`.
pub const PATH: u16 = 1 << 7;
/// The other signs that a name may hold.
const RARE: u16 = 1 << 8;
/// Ends a name and opens its value or its arguments.
pub const OPENER: u16 = 1 << 9;
pub const SPACE: u16 = 1 << 10;
/// Quotes, commas and all else that no name holds.
pub const FOREIGN: u16 = 1 << 11;

pub const ALPHANUMERIC: u16 = LOWER | UPPER | DIGIT;

static KINDS: [u16; 256] = {
    let (mut kinds, mut byte) = ([FOREIGN; 256], 0_u8);
    while byte.is_ascii() {
        kinds[byte as usize] = match byte {
            b'a'..=b'z' => LOWER,
            b'A'..=b'Z' => UPPER,
            b'0'..=b'9' => DIGIT,
            b'-' => HYPHEN,
            b'_' => UNDERSCORE,
            b'/' => SLASH,
            b'.' | b'#' => DOT,
            b':' | b'>' | b'\\' => PATH,
            b'[' | b']' | b'*' | b'!' | b'?' | b'$' => RARE,
            b'=' | b'(' | b'<' | b'{' => OPENER,
            _ if byte.is_ascii_whitespace() => SPACE,
            _ => FOREIGN,
        };
        byte += 1;
    }
    kinds
};

/// Whether a byte is of one of these kinds.
#[inline]
pub fn is(byte: u8, kinds: u16) -> bool {
    KINDS[usize::from(byte)] & kinds != 0
}

/// The kinds of all the bytes of a word.
#[derive(Clone, Copy)]
pub struct Kinds(u16);

impl Kinds {
    #[inline]
    pub fn of(word: &str) -> Self {
        Self(word.bytes().fold(0, |kinds, byte| kinds | KINDS[usize::from(byte)]))
    }

    pub fn has(self, kinds: u16) -> bool {
        self.0 & kinds != 0
    }
}
