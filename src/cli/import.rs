//! `import`: a forge's saved releases as markdown files.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::terminal::Terminal;
use crate::import::{self, FileState, Outcome};
use crate::model::{Diagnostic, Result, counted};
use crate::source::{decode, run_git};

/// Each asset takes about 1.5 kB of GitHub's answer, so this is far more than a changelog may have.
const LARGEST_INPUT: u64 = 512 << 20;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gh api --paginate repos/OWNER/NAME/releases | changebook import -\n  \
    changebook import releases.json --into docs/releases")]
pub struct Arguments {
    /// The releases as the API of GitHub, Gitea or GitLab gives them, or - for standard input
    file: PathBuf,
    /// The folder to write to. Files there that you wrote or edited are left alone
    #[arg(long, value_name = "DIR", default_value = "releases")]
    into: PathBuf,
}

pub fn run(Arguments { file, into }: Arguments, terminal: &Terminal) -> Result<()> {
    let (name, bytes) = if file == Path::new("-") {
        ("standard input".into(), read_all(std::io::stdin(), &file)?)
    } else {
        (file.to_string_lossy(), read_all(std::fs::File::open(&file).map_err(Diagnostic::io("read", &file))?, &file)?)
    };
    let saved = import::read(&decode(bytes, &name)?, &name)?;
    let outcome = import::import(saved.releases, &into)?;
    report(&outcome, &into, terminal);
    let capped = saved.cap.map(|cap| {
        let hint = "to add an older one, import `gh api repos/OWNER/NAME/releases/tags/TAG` and commit its file";
        Diagnostic::new(format!("GitHub lists only the newest {cap} releases, and this project has more"), hint)
    });
    let is_ignored = |(name, _): &&(String, FileState)| {
        run_git(&into, &["check-ignore", "--quiet", "--no-index", "--", name]).is_ok()
    };
    let ignored = outcome.files.first().filter(is_ignored).map(|_| {
        let hint = "name the folder under `content` in changebook.toml, or give it as the path to build";
        Diagnostic::new(format!("git ignores what is in {}, so a build may leave it out", into.display()), hint)
    });
    terminal.warnings(&Vec::from_iter(capped.into_iter().chain(ignored)));
    Ok(())
}

fn read_all(input: impl Read, path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(LARGEST_INPUT + 1).read_to_end(&mut bytes).map_err(Diagnostic::io("read", path))?;
    if bytes.len() as u64 > LARGEST_INPUT {
        let message = format!("the input is larger than {} MB", LARGEST_INPUT >> 20);
        return Err(Diagnostic::new(message, "import its pages one by one"));
    }
    Ok(bytes)
}

fn report(outcome: &Outcome, into: &Path, terminal: &Terminal) {
    for (name, state) in &outcome.files {
        let path = into.join(name);
        let (done, why) = match state {
            FileState::Edited => ("Left", "it has your edits. Delete it to import it anew"),
            FileState::EditedDraft => {
                ("Left", "it has your edits, but its release is a draft again. Delete it to unpublish it")
            }
            FileState::Foreign => ("Left", "`import` did not write it. Rename it to have the forge's release too"),
            FileState::Removed => ("Removed", "its release is a draft again"),
            FileState::New | FileState::Updated | FileState::Unchanged => continue,
        };
        terminal.say(&format!("{done} {}: {why}.", path.display()));
    }
    if outcome.drafts > 0 {
        terminal.say(&format!("Skipped {}.", counted(outcome.drafts, "draft")));
    }
    if outcome.upcoming > 0 {
        terminal
            .say(&format!("Builds leave out {} until its day comes.", counted(outcome.upcoming, "upcoming release")));
    }
    if !outcome.without_version.is_empty() {
        let tags: Vec<String> = outcome.without_version.iter().map(|tag| format!("{tag:?}")).collect();
        terminal.say(&format!("Skipped {} with no version: {}.", counted(tags.len(), "tag"), tags.join(", ")));
    }
    let count = |wanted: FileState| outcome.files.iter().filter(|(_, state)| *state == wanted).count();
    let [new, updated, unchanged] = [FileState::New, FileState::Updated, FileState::Unchanged].map(count);
    terminal.say(&format!(
        "Imported {} into {}: {new} new, {updated} updated, {unchanged} unchanged",
        counted(new + updated + unchanged, "release"),
        into.display()
    ));
}
