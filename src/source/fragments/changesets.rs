//! The files of Changesets, such as `.changeset/calm-owls.md`.

use std::path::Path;

use super::{Fragment, is_instruction, peek};
use crate::model::Result;
use crate::source::gate::Gate;
use crate::source::names;

const BUMPS: &[&str] = &["major", "minor", "patch", "none"];

pub fn is_changeset(path: &str) -> bool {
    names::has_ending(path, &["md"]) && !is_instruction(path)
}

pub fn opens_with_bumps(path: &str, real: &Path, gate: &Gate) -> bool {
    let (front, _) = peek(path, real, gate);
    !front.0.is_empty() && front.0.values().all(|value| BUMPS.contains(&value.as_str()))
}

/// The changesets that went into a prerelease. They stay in the folder until the final release.
pub fn already_released(folder: &Path, gate: &Gate) -> Vec<String> {
    let state = gate.reads.text_or_empty(&folder.join("pre.json"));
    let mut state: serde_json::Value = serde_json::from_str(&state).unwrap_or_default();
    state.get_mut("changesets").and_then(|names| serde_json::from_value(names.take()).ok()).unwrap_or_default()
}

/// One fragment for each package that the file names.
pub fn read(path: &str, real: &Path, gate: &Gate) -> Result<Vec<Fragment>> {
    let Some((front, text)) = gate.read(path, real)?.open()? else { return Ok(Vec::new()) };
    if front.0.values().all(|bump| bump == "none") {
        gate.withhold(path, "that Changesets leaves out for bumping nothing");
    }
    let bumps = front.0.into_iter().filter(|(_, bump)| bump != "none" && BUMPS.contains(&bump.as_str()));
    let fragment = |(package, bump): (String, String)| Fragment {
        package: Some(package),
        ..Fragment::new(path, text.clone(), &bump, None)
    };
    Ok(bumps.map(fragment).collect())
}
