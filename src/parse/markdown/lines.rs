//! The lines of a text, and the line of the user's file that an offset stands in.

/// A line break that the user's file does not have, and that line numbers therefore skip. Files lose their own
/// carriage returns when they are read.
pub const ADDED_BREAK: &str = "\r\n";

/// Each line with its offset and its line break. On long lines this is several times as fast as `split_inclusive`.
pub fn whole_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let mut next = 0;
    std::iter::from_fn(move || {
        let (start, rest) = (next, &text[next..]);
        let line = memchr::memchr(b'\n', rest.as_bytes()).map_or(rest, |at| &rest[..=at]);
        next += line.len();
        (!line.is_empty()).then_some((start, line))
    })
}

/// The file's line for one of the markdown. `source_lines` is empty where an adapter has moved no line.
pub fn source_line(source_lines: &[u32], line: u32) -> u32 {
    source_lines.get(line as usize - 1).or(source_lines.last()).map_or(line, |line| *line)
}

pub struct Lines {
    starts: Vec<usize>,
}

impl Lines {
    pub fn of(text: &str) -> Self {
        let ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        let own_ends = ends.filter(|end| !text.as_bytes()[..*end].ends_with(ADDED_BREAK.as_bytes()));
        Self { starts: std::iter::once(0).chain(own_ends).collect() }
    }

    /// Counts from 1.
    pub fn number_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|start| *start <= offset)
    }

    /// The offset at which the line with this number starts.
    pub fn start_of(&self, number: usize) -> usize {
        self.starts[number - 1]
    }
}
