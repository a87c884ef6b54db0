//! What the rules conclude from the claims of one note or one block of prose.

use super::{BlanketRemoval, Evidence, Mention};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conclusions {
    /// Sorted by name.
    pub names: Vec<Mention>,
    pub removes_deprecated: Option<Box<BlanketRemoval>>,
    pub advisories: Vec<Advisory>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Advisory {
    /// Such as `CVE-2099-1001` or `GHSA-2c3f-4g5h-6j7m`.
    pub id: String,
    /// False where it is only mentioned.
    pub is_fixed: bool,
    pub evidence: Option<Evidence>,
}
