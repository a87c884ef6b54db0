//! The line of the user's file that an offset stands in.

/// A line break that the user's file does not have, and that line numbers therefore skip. Files lose their own
/// carriage returns when they are read.
pub const ADDED_BREAK: &str = "\r\n";

pub struct Lines {
    starts: Vec<usize>,
}

impl Lines {
    pub fn of(text: &str) -> Self {
        let ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        Self { starts: std::iter::once(0).chain(ends.filter(|end| !text[..*end].ends_with(ADDED_BREAK))).collect() }
    }

    /// Counts from 1.
    pub fn number_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|start| *start <= offset)
    }

    pub fn start_of(&self, offset: usize) -> usize {
        self.starts[self.number_of(offset) - 1]
    }
}
