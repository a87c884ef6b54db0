//! The boxes that Sphinx, MkDocs, Docusaurus and VitePress set text in, as GitHub's five alerts.

use crate::parse::vocabulary::Words;

static ALERTS: [(&str, Words); 5] = [
    ("[!NOTE]", Words::new("note info admonition abstract summary question faq example quote details seealso")),
    ("[!TIP]", Words::new("tip hint success check")),
    ("[!IMPORTANT]", Words::new("important attention")),
    ("[!WARNING]", Words::new("warning warn bug failure")),
    ("[!CAUTION]", Words::new("caution danger error")),
];

/// The first line of the alert for a box of this name.
pub fn marker(name: &str) -> Option<&'static str> {
    ALERTS.iter().find(|(_, names)| names.has(name)).map(|(marker, _)| *marker)
}

/// The words that stand before the version of a directive such as `versionadded`.
pub fn version_lead(name: &str) -> Option<&'static str> {
    match name.replace('-', "").as_str() {
        "versionadded" => Some("Added in version"),
        "versionchanged" => Some("Changed in version"),
        "versionremoved" => Some("Removed in version"),
        "deprecated" | "versiondeprecated" => Some("Deprecated since version"),
        _ => None,
    }
}

/// `**Note:**` for `[!NOTE]`, to open a quote that has no line to spare for the marker.
pub fn label(marker: &str) -> String {
    format!("**{}{}:**", &marker[2..3], marker[3..marker.len() - 1].to_lowercase())
}
