//! `build --watch` renders only what a save can change, and still leaves the folder of a fresh build.

use std::fs;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::harness::*;
use crate::properties::seeded;
use crate::running::{Running, eventually};

/// Each `_` is a place for words. It has backports, a yanked release, names, advisories, prose and links between files.
const CHANGELOG: &str = "# Spool\nAll about _.\n\
    ## Unreleased\n- Speed up the _ index (#20, @cy)\n\
    ## 3.0.0 - 2024-06-01\nThis release is _.\n### Removed\n- Removed the `--fast` flag. It was _ (#9, @ann) [SIG Node]\n\
    ## 2.1.0 - 2024-05-01 [YANKED]\n- Tidy the _ lock, see [the guide](guide.md#setup)\n\
    ## 2.0.2 - 2024-04-03\n- Faster _ queues for `--fast` (#12, @bo) [SIG Node]\n\
    ## 2.0.1 - 2024-04-02\n- Close the spool file when the agent stops, _ (#7, @bo)\n\
    ## 2.0.0 - 2024-04-01\n- Deprecated the `--fast` flag. It is _ (#6, @ann)\n- Fix CVE-2024-1111. It was _ (#5, @cy)\n\
    ## 1.1.1 - 2024-04-02\n- Close the spool file when the agent stops, _ (#7, @bo)\n\
    ## 1.1.0 - 2024-02-01\n- BREAKING: the _ port is closed (#3, @ann) [SIG Apps]\n\
    ## 1.0.0 - 2024-01-01\n- Add the `--fast` flag. It is _ (#1, @ann)\n- Start the _ spool\n";
const GUIDE: &str = "# The _ guide\n## Setup\nRead _ [notes](CHANGELOG.md#100---2024-01-01).\n![a](a.svg)\n";
const WORDS: &[&str] = &[
    "plain",
    "small",
    "**small**",
    "`odd`",
    "quiet\n  and long",
    "(#1)",
    "@dee",
    "new\n- Another note",
    "[x](guide.md)",
];
/// Shows all that a release's page may show of others.
const RELEASE: &str =
    "{{ [release, previous, older, newer, newest_patch, replacement, may_break, sections] | json_encode }}";

struct Watched {
    project: Project,
    _running: Running,
}

impl Watched {
    fn start(project: Project) -> Self {
        let watched = Self { _running: Running::start(&project, "build --watch --out ../watched"), project };
        eventually(|| watched.project.read("../log").contains("Watching"), "it watches");
        watched
    }

    /// Saves a file in one step, and returns what the build says. The folder must then be that of a fresh build.
    #[track_caller]
    fn save(&self, path: &str, text: &str) -> String {
        let builds = || {
            self.project
                .read("../log")
                .lines()
                .filter(|line| line.starts_with("Built"))
                .map(str::to_owned)
                .collect::<Vec<_>>()
        };
        let before = builds().len();
        if self.project.read(path) != text {
            self.project.write("../saving/file", text);
            fs::rename(self.project.path("../saving/file"), self.project.path(path)).unwrap();
            eventually(|| builds().len() > before, "it builds");
        }
        assert_same(&tree(&self.project.path("../watched")), &self.project.build());
        builds().pop().unwrap()
    }
}

fn filled(text: &str, words: &[&str]) -> String {
    words.iter().fold(text.to_owned(), |text, words| text.replacen('_', words, 1)).replace('_', "plain")
}

fn picture(width: usize) -> String {
    format!("<svg width=\"{width}\" height=\"9\"/>")
}

fn with_files(project: Project, folder: &str) -> Project {
    let files = [("CHANGELOG.md", filled(CHANGELOG, &[])), ("guide.md", filled(GUIDE, &[])), ("a.svg", picture(9))];
    files.into_iter().fold(project, |project, (name, text)| project.with(&format!("{folder}{name}"), text))
}

fn alone() -> Project {
    with_files(Project::new(), "").configured("base_url = 'https://example.org'\nrepo = 'acme/spool'")
}

fn several() -> Project {
    with_files(with_files(crate::projects::sisters(), "../spool/"), "../relay/")
}

fn edit_at_random(project: Project, folders: &[&str], edits: Vec<(Index, &str)>) {
    let watched = Watched::start(project);
    let files = folders.iter().flat_map(|folder| {
        [("CHANGELOG.md", CHANGELOG), ("guide.md", GUIDE)].map(|(name, text)| (format!("{folder}{name}"), text))
    });
    let mut files: Vec<_> = files.map(|(path, text)| (path, text, vec!["plain"; text.matches('_').count()])).collect();
    let places: Vec<(usize, usize)> =
        (0..files.len()).flat_map(|file| (0..files[file].2.len()).map(move |place| (file, place))).collect();
    let mut partial = 0;
    for (at, new) in edits {
        let (file, place) = *at.get(&places);
        let (path, text, words) = &mut files[file];
        words[place] = new;
        partial += usize::from(watched.save(path, &filled(text, words)).contains(" rendered"));
    }
    assert!(partial > 2, "only {partial} builds kept any file");
}

fn edits() -> impl Strategy<Value = Vec<(Index, &'static str)>> {
    prop::collection::vec((any::<Index>(), prop_oneof![3 => select(&WORDS[..5]), 1 => select(WORDS)]), 25)
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(2) })]

    #[test]
    fn any_edits_of_one_project(edits in edits()) {
        edit_at_random(alone(), &[""], edits);
    }

    #[test]
    fn any_edits_under_a_theme_that_shows_more(edits in edits()) {
        let themed = alone().configured("theme = 'look'").with("look/templates/release.html", RELEASE);
        edit_at_random(themed.with("look/templates/note.html", "{{ html }}{{ fields.source.line }}"), &[""], edits);
    }

    #[test]
    fn any_edits_of_several_projects(edits in edits()) {
        edit_at_random(several(), &["../spool/", "../relay/"], edits);
    }
}

#[test]
fn rewording_one_note_of_a_backport_keeps_the_files_that_do_not_show_it() {
    let watched = Watched::start(alone());
    let text = filled(CHANGELOG, &[]);
    for edited in [text.replacen("stops, plain", "stops, small", 1), text] {
        assert_has(&watched.save("CHANGELOG.md", &edited), " rendered");
    }
}

#[test]
fn a_picture_or_a_template_reaches_pages_that_no_note_changed() {
    let changelog = format!("{SIMPLE}- See ![a](a.svg) (#3)\n");
    let project = Project::of(&changelog).with("a.svg", picture(9)).configured("theme = 'look'");
    let watched = Watched::start(project.with("look/templates/footer.html", "One"));
    watched.save("a.svg", &picture(77));
    assert_has(&watched.project.read("../watched/pr/3.html"), "width=\"77\"");
    watched.save("look/templates/footer.html", "Two");
}

#[test]
fn what_others_do_to_files_that_are_kept_is_noticed() {
    let watched = Watched::start(several());
    let (project, text) = (&watched.project, |words| filled(CHANGELOG, &["plain", words]));
    for (gone, words) in [("spool/pr/1.html", "small"), ("relay/assets/data/index.js", "large")] {
        fs::remove_file(project.path("../watched").join(gone)).unwrap();
        assert_has(&watched.save("../spool/CHANGELOG.md", &text(words)), " rendered");
    }
    fs::remove_dir_all(project.path("../watched")).unwrap();
    watched.save("../spool/CHANGELOG.md", &text("wide"));
    project.write("../watched/relay/pr/1.html", "mine");
    project.write("../spool/CHANGELOG.md", text("late"));
    eventually(|| project.read("../log").contains("was changed after"), "the clash is told");
    assert_eq!(project.read("../watched/relay/pr/1.html"), "mine");
}

#[test]
fn watching_is_not_woken_by_its_own_work_and_stops_at_an_interrupt() {
    let project = Project::of(SIMPLE);
    let mut watching = Running::start(&project, "build --watch");
    eventually(|| project.read("../log").contains("Watching"), "it watches");
    for scratch in [".CHANGELOG.md.swp", "CHANGELOG.md~", "#CHANGELOG.md#", "4913"] {
        project.write(scratch, "## 9.0.0\n");
    }
    project.write("CHANGELOG.md", SIMPLE.replace("Fix", "Mend"));
    eventually(|| project.read("../log").matches("Built").count() > 1, "it rebuilds");
    std::thread::sleep(Duration::from_millis(300));
    Run::of(std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", watching.child.id())])).done();
    assert!(watching.child.wait().unwrap().success());
    assert_eq!(project.read("../log").matches("Built").count(), 2);
}

#[test]
fn watching_tries_again_after_a_clash_is_cleared() {
    let project = Project::of(SIMPLE);
    let _watching = Running::start(&project, "build --watch --out ../site");
    eventually(|| project.read("../log").contains("Watching"), "it watches");
    project.write("../site/pr/2.html", "mine");
    project.write("CHANGELOG.md", SIMPLE.replace("Fix", "Mend"));
    eventually(|| project.read("../log").contains("was changed after"), "the clash is told");
    fs::remove_file(project.path("../site/pr/2.html")).unwrap();
    project.write("CHANGELOG.md", SIMPLE.replace("Fix", "Mend"));
    eventually(|| project.page("releases/1.1.0.html").contains("Mend"), "it builds");
}

#[test]
fn a_watched_site_of_several_projects_equals_a_fresh_build() {
    let project = crate::projects::sisters();
    let _watcher = Running::start(&project, "build --watch --out ../watched");
    let edits = [
        ("../relay/CHANGELOG.md", "## 1.0.0 - 2024-02-01\n- Follow acme/spool#9 now (#7, @bo)\n"),
        ("../spool/CHANGELOG.md", "## 2.0.0 - 2024-03-01\n- Reworded (#7, @ann)\n"),
        ("changebook.toml", "[[projects]]\npath = '../relay'\nname = 'r'"),
    ];
    for (path, text) in edits {
        project.write(path, text);
        let fresh = project.build();
        let watched = |path: &String| fs::read(project.path("../watched").join(path)).ok();
        eventually(|| fresh.iter().all(|(path, bytes)| watched(path).as_ref() == Some(bytes)), path);
        eventually(|| !project.path("../watched/.changebook-staging").exists(), "the build ends");
        assert_same(&tree(&project.path("../watched")), &fresh);
    }
}
