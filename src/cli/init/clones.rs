//! The commands with which a deployment fetches the projects of a site of several.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use crate::model::{Diagnostic, Repo, Result};
use crate::source::{Checkout, GitCache, Input, Reads, read_manifest, run_git};

/// One for each repository, to be run in `top`. `None` for a site of one project.
pub fn clone_commands(site: &Input, top: &Path) -> Result<Option<Vec<String>>> {
    let config = site.read_config(&Reads::default())?;
    let mut clones = BTreeMap::new();
    for entry in &config.projects {
        let text = |key: &str| entry.get_ref().get(key).and_then(toml::Value::as_str);
        let failed = |message: String, hint: &str| Err(Diagnostic::new(message, hint).at(config.position_of(entry)));
        let Some(written) = text("path").filter(|path| Path::new(path).is_relative()) else {
            return failed("a host cannot find this project".into(), "give it a `path` from this file's folder");
        };
        let path = site.root.join(written);
        let present = Input::open(&path).ok();
        if present.as_ref().is_some_and(|input| comes_with_site(input, top)) {
            continue;
        }
        let Some(repo) = text("repo").and_then(Repo::parse).or_else(|| declared_repo(present.as_ref()?)) else {
            return failed(format!("nothing says where to clone {written} from"), "give the project a `repo`");
        };
        // Without a checkout to look at, `../kops/docs` lies in the repository that is named `kops`.
        let by_name = || Path::new(written).iter().rev().position(|part| part.eq_ignore_ascii_case(repo.name()));
        let is_file = present.as_ref().is_some_and(|input| input.file.is_some());
        let in_checkout = present.as_ref().and_then(|input| depth_in_own_checkout(input, top));
        let depth = in_checkout.or_else(by_name).unwrap_or(usize::from(is_file));
        let from_top = site.root.strip_prefix(top).unwrap_or(Path::new("")).join(written);
        let folder =
            from_top.ancestors().nth(depth).unwrap_or(&from_top).components().filter(|part| *part != Component::CurDir);
        let folder = format!("./{}", folder.collect::<PathBuf>().to_string_lossy().replace('\\', "/"));
        // Both go into a shell command inside YAML or TOML, so they may hold only characters that need no quoting.
        let is_safe = |text: &str, others: &str| text.chars().all(|c| c.is_alphanumeric() || others.contains(c));
        if !is_safe(&folder, " ./_-+@") || !is_safe(&repo.url, ":./_-~") {
            let message = format!("{written} and {} cannot be written safely into a command", repo.url);
            return failed(message, "rename the folder, or write the deployment yourself");
        }
        clones.insert(folder, repo.url);
    }
    // Some hosts keep their folders from one run to the next.
    let command = |(folder, url)| {
        format!(
            "if [ -e '{folder}/.git' ]; then git -C '{folder}' fetch --tags --force origin HEAD && \
             git -C '{folder}' checkout --detach FETCH_HEAD || exit 1; else git clone --filter=blob:none '{url}' '{folder}'; fi"
        )
    };
    Ok((!config.projects.is_empty()).then(|| clones.into_iter().map(command).collect()))
}

/// Whether the project's files are in the site's own repository.
fn comes_with_site(project: &Input, top: &Path) -> bool {
    let is_ignored = || run_git(top, &["check-ignore", "--quiet", &project.root.to_string_lossy()]).is_ok();
    project.root.starts_with(top) && depth_in_own_checkout(project, top).is_none() && !is_ignored()
}

/// How many parts of the project's path lie within its checkout, unless that is the site's too.
fn depth_in_own_checkout(project: &Input, top: &Path) -> Option<usize> {
    let checkout = Checkout::around(&project.root).filter(|checkout| !top.starts_with(&checkout.top))?;
    Some(project.root.strip_prefix(checkout.top).ok()?.components().count() + usize::from(project.file.is_some()))
}

fn declared_repo(project: &Input) -> Option<Repo> {
    let (reads, mut git) = (Reads::default(), GitCache::default());
    git.refresh(&project.root, &reads);
    let configured = project.read_config(&reads).ok().and_then(|config| config.repo);
    configured.or_else(|| git.facts(&project.root).origin.clone()).or_else(|| read_manifest(&project.root, &reads).repo)
}
