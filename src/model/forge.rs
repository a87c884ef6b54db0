//! What a forge and git know of a project's changes, beyond what its notes say.

#[derive(Debug, Default)]
pub struct ForgeFacts {
    /// Changes whenever any of the facts does.
    pub stamp: u64,
}
