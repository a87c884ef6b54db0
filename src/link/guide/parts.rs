//! The parts of a guide, in the order in which the command and the page show them.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum GuidePart {
    Gaps,
    Affected,
    Guides,
    Action,
    Skipped,
    MayBreak,
    Due,
    KnownIssues,
    Security,
    Later,
    Removal,
    Rest,
    Dependencies,
    Superseded,
    Already,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum PartShape {
    List,
    Checklist,
    /// A list that the page shows closed.
    Fold,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PartInfo {
    pub id: GuidePart,
    pub title: &'static str,
    /// What stands under the title. It is empty too where it depends on the upgrade.
    pub remark: &'static str,
    pub shape: PartShape,
    /// Whether it has nothing to act on, so that the page may hold most of it back.
    pub is_minor: bool,
}

/// The page is given this table.
pub const GUIDE_PARTS: [PartInfo; 15] = {
    use GuidePart::*;
    use PartShape::*;
    [
        part(Gaps, "Gaps in the record", List),
        part(Affected, "In your files", List),
        part(Guides, "The project’s own guides", List),
        part(Action, "Action required", Checklist),
        part(Skipped, "Only in prereleases and patches on the way", Checklist)
            .remark("No later release repeats these warnings. They may have been taken back, or just left out."),
        part(MayBreak, "May break", Checklist)
            .remark("The authors did not mark these. Each shows the words that suggest a break."),
        part(Due, "Removals that fall due", Checklist)
            .remark("Earlier releases announced these for a version on the way."),
        part(KnownIssues, "Known issues", List),
        part(Security, "Security", List),
        part(Later, "Only after {version}", List),
        part(Removal, "Removals and deprecations", List),
        part(Rest, "Other changes", List).minor(),
        part(Dependencies, "Dependencies", List).minor(),
        part(Superseded, "Earlier wordings from prereleases", Fold)
            .remark("The final release says these in other words, which are above.")
            .minor(),
        part(Already, "Already in {version}", Fold).minor(),
    ]
};

const fn part(id: GuidePart, title: &'static str, shape: PartShape) -> PartInfo {
    PartInfo { id, title, remark: "", shape, is_minor: false }
}

impl PartInfo {
    const fn remark(self, remark: &'static str) -> Self {
        Self { remark, ..self }
    }

    const fn minor(self) -> Self {
        Self { is_minor: true, ..self }
    }
}

impl GuidePart {
    /// Its place in [`GUIDE_PARTS`].
    pub fn place(self) -> usize {
        GUIDE_PARTS.iter().position(|part| part.id == self).expect("the table has every part")
    }
}
