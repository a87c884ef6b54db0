//! What pull requests and git add to notes.

use serde_json::{Value, json};

use crate::harness::*;

/// One field of each note of the newest release, with commas within a list.
fn of_notes(project: &Project, field: &str) -> Vec<String> {
    let fields = each(&project.json("export")["releases"][0]["notes"], field);
    fields.into_iter().map(|field| field.replace(['[', ']', '"'], "")).collect()
}

fn with_pulls(notes: &str, pulls: Value, config: &str) -> Project {
    Project::of(&format!("## 1.0.0\n\n{notes}"))
        .with("pulls.json", pulls.to_string())
        .configured(&format!("pull_requests = [\"pulls.json\"]\n{config}"))
}

fn repository_of(notes: &str) -> Project {
    let project = Project::of(&format!("## 1.0.0\n\n{notes}")).configured("git_authors = true");
    project.git("init --initial-branch main");
    project
}

/// `arguments` are those of a commit or a merge.
fn as_author(project: &Project, name: &str, address: &str, arguments: &str, message: &str) {
    let mut git = std::process::Command::new("git");
    git.current_dir(project.path("")).args(["-c", "commit.gpgsign=false"]);
    git.args(["-c", &format!("user.name={name}"), "-c", &format!("user.email={address}")]);
    Run::of(git.args(arguments.split(' ')).args(["-m", message])).done();
}

fn commit(project: &Project, name: &str, message: &str) {
    as_author(project, name, "private@example.org", "commit --allow-empty", message);
}

#[test]
fn labels_and_authors_add_to_what_a_note_says() {
    let pull = |number: u32, login: &str| {
        let labels = ["sig/storage", "Area/spool", "kind/bug", "lgtm"].map(|name| json!({ "name": name }));
        json!({ "number": number, "author": { "login": login }, "labels": labels })
    };
    let notes = "- The spool closes (#1)\n- Add a queue (#2, @ann)\n- Newer zlib (#3)\n- Elsewhere (other/repo#1)\n\n\
        ### Changed\n\n- The spool is larger (#4)\n";
    let project =
        with_pulls(notes, json!([pull(1, "wren"), pull(2, "wren"), pull(3, "app/deps"), pull(4, "ghost")]), "");
    assert_eq!(of_notes(&project, "authors"), ["wren", "ann", "", "", ""]);
    assert_eq!(of_notes(&project, "kind"), ["fix", "feature", "fix", "change", "change"]);
    assert_eq!(of_notes(&project, "sigs"), ["storage", "storage", "storage", "", "storage"]);
    assert_eq!(of_notes(&project, "components"), ["spool", "spool", "spool", "", "spool"]);
}

#[test]
fn each_tool_has_its_shape() {
    let shapes = [
        ("#7", json!({ "7": { "pr_number": 7, "author": "wren", "areas": ["spool"] } })),
        ("#7", json!([[{ "number": 7, "user": { "login": "wren" }, "labels": [{ "name": "part: spool" }] }]])),
        ("!7", json!([{ "iid": 7, "author": { "username": "wren" }, "labels": ["part: spool"] }])),
    ];
    for (number, pulls) in shapes {
        let project = with_pulls(&format!("- Close it ({number})\n"), pulls, "[labels]\ncomponent = \"part:\"");
        assert_eq!([of_notes(&project, "authors"), of_notes(&project, "components")], [["wren"], ["spool"]]);
    }
}

#[test]
fn a_record_counts_only_for_its_own_repository() {
    let pulls = json!([{ "number": 7, "author": "wren", "url": "https://github.com/acme/other/pull/7" }]);
    let project = with_pulls("- Ours (#7)\n- Theirs (acme/other#7)\n", pulls, "repo = \"acme/relay\"");
    assert_eq!(of_notes(&project, "authors"), ["", "wren"]);
}

#[test]
fn a_bad_file_of_pull_requests_is_named() {
    let project = with_pulls("- a (#1)\n", json!([{ "title": "a" }]), "");
    project.try_build().fails_with("it has no `number`");
    project.write("pulls.json", "[\n{,}]");
    project.try_build().fails_with("pulls.json:2:2");
    project.configured("\npull_requests = \"gone.json\"").try_build().fails_with("changebook.toml:2");
}

#[test]
fn git_names_those_who_made_squashes_merges_and_cited_commits() {
    let project = repository_of("");
    commit(&project, "Old Name", "Squashed (#1)");
    commit(&project, "deps[bot]", "Newer zlib (#3)");
    project.git("checkout -b topic");
    commit(&project, "Bo Reed", "Work");
    project.git("checkout main");
    commit(&project, "Cy Marsh", "Add a test for #4");
    as_author(&project, "Max Merger", "max@example.org", "merge --no-ff topic", "Merge pull request #2 from bo/topic");
    let hash = Run::of(std::process::Command::new("git").current_dir(project.path("")).args(["rev-parse", "HEAD^"]));
    let notes = format!("- One (#1)\n- Two (#2)\n- Three (#3)\n- Four (#4)\n- Five ({})\n", &hash.stdout[..12]);
    project.write("CHANGELOG.md", format!("## 1.0.0\n\n{notes}"));
    project.write(".mailmap", "Ada Quill <ada@example.org> Old Name <private@example.org>\n");
    assert_eq!(of_notes(&project, "authors"), ["ada-quill", "bo-reed", "", "", "cy-marsh"]);
    let site = project.build();
    assert_has(&project.page("authors/ada-quill.html"), "Ada Quill");
    assert_nowhere(&site, "@example.org");
    assert_eq!(of_notes(&project.configured(""), "authors"), [""; 5]);
}

#[test]
fn someone_known_by_handle_and_by_name_is_one_author() {
    let notes: String = (1..=8).map(|number| format!("- Change {number} (#{number})\n")).collect();
    let project = repository_of(&notes.replace("#5", "#5, @cmarsh").replace("#7", "#7, @reporter"));
    as_author(&project, "Ada Quill", "12+wren@users.noreply.github.com", "commit --allow-empty", "a (#1)");
    let names = ["Ada Quill", "Bo Reed", "Bo Reed", "Cy Marsh", "Cy Marsh", "Di Fern", "Di Fern"];
    names.iter().zip(2..).for_each(|(name, number)| commit(&project, name, &format!("a (#{number})")));
    project.write("pulls.json", r#"[{"number": 3, "author": {"login": "heron"}}]"#);
    let project = project.configured("git_authors = true\npull_requests = \"pulls.json\"");
    assert_eq!(
        of_notes(&project, "authors"),
        ["wren", "wren", "heron", "heron", "cmarsh", "cmarsh", "reporter", "di-fern"]
    );
}

#[test]
fn an_address_given_as_a_name_is_not_published() {
    let project = repository_of("- One (#1)\n");
    commit(&project, "private@example.org", "One (#1)");
    assert_nowhere(&project.build(), "example.org");
    assert_eq!(of_notes(&project, "authors"), [""]);
}

#[test]
fn a_pull_request_that_is_only_mentioned_adds_nothing() {
    let pulls = json!([{ "number": 7, "author": "wren", "labels": ["area/spool"] }]);
    let project = with_pulls("- Undo #7 for now\n", pulls, "");
    assert_eq!([of_notes(&project, "authors"), of_notes(&project, "components")], [[""], [""]]);
}

#[test]
fn a_build_says_how_to_get_authors_only_where_none_is_named() {
    let hints = |notes: &str| {
        Project::of(&format!("## 1.0.0\n\n{notes}")).try_build().done().stderr.matches("git_authors").count()
    };
    assert_eq!(["- a (#1)\n- b (#2)\n", "- a (#1, @ann)\n- b (#2)\n", "- a\n"].map(hints), [1, 0, 0]);
}

#[test]
fn an_alias_joins_a_name_to_a_handle() {
    let project = repository_of("- One (#1)\n- Two (#2, @wren)\n");
    commit(&project, "Ada Quill", "One (#1)");
    let project = project.configured("git_authors = true\n[aliases]\nauthors = { \"Ada Quill\" = \"wren\" }");
    assert_eq!(of_notes(&project, "authors"), ["wren", "wren"]);
}

#[test]
fn proposals_come_from_text_attribution_and_pull_requests() {
    let notes = "- Follow PEP 8 (#1, KEP-12)\n- Resize ([#34](https://github.com/kubernetes/enhancements/issues/34))\n\
        - Restart (#7)\n";
    let pulls = json!({ "7": { "pr_number": 7, "documentation": [{ "url": "https://kep.k8s.io/56>" }] } });
    let project = with_pulls(notes, pulls, "repo = \"acme/relay\"");
    let site = project.build();
    let pages: Vec<_> = site.keys().filter_map(|path| path.strip_prefix("proposals/")).collect();
    assert_eq!(pages, ["index.html", "kep-12.html", "kep-34.html", "kep-56.html", "pep-8.html"]);
    assert_has(&project.page("proposals/kep-56.html"), "Restart");
}

#[test]
fn an_area_is_a_component_even_where_a_sig_has_its_name() {
    let pulls = json!([{ "number": 1, "labels": ["area/cli"] }, { "number": 2, "labels": ["sig/cli"] }]);
    let project = with_pulls("- One (#1)\n- Two (#2)\n", pulls, "");
    assert_eq!([of_notes(&project, "components"), of_notes(&project, "sigs")], [["cli", ""], ["", "cli"]]);
}

#[test]
fn an_rfc_of_the_project_and_one_of_the_ietf_are_two_documents() {
    let (own, ietf) = ("https://example.org/rfcs/blob/main/0012-spool.md", "https://www.rfc-editor.org/rfc/rfc12");
    let notes = format!(
        "- Add [RFC 12]({own})\n- Obey [RFC 12]({ietf})\n- Finish RFC 12\n- Map [ours]({own}) to [theirs]({ietf})\n\
         - Follow IETF RFC 9110\n"
    );
    let project = with_pulls(&notes, json!([]), "");
    assert_eq!(of_notes(&project, "proposals"), ["RFC-12", "IETF-RFC-12", "RFC-12", "RFC-12,IETF-RFC-12", "RFC-9110"]);
    project.build();
    assert_has(&project.page("proposals/ietf-rfc-12.html"), "Obey");
}

#[test]
fn co_authors_are_credited_by_their_proper_names() {
    let project = repository_of("- One (#1)\n- Two (#2)\n- Three (#3)\n");
    let with = |subject: &str, people: &[&str]| {
        people.iter().fold(format!("{subject}\n"), |message, person| format!("{message}\nCo-Authored-By: {person}"))
    };
    let people = ["Old Name <Old@example.org>", "Ada Quill <ada@example.org>", "Tool <noreply@example.org>"];
    commit(&project, "Ada Quill", &with("One (#1)", &people));
    commit(&project, "backport[bot]", &with("Two (#2)", &["Wren <1+wren@users.noreply.github.com>"]));
    commit(&project, "Ada Quill", &with("Three (#3)", &["A <a@x>", "B <b@x>", "C <c@x>", "D <d@x>"]));
    project.write(".mailmap", "# People\nBo Reed <bo@example.org> <old@example.org>\n");
    assert_eq!(of_notes(&project, "authors"), ["ada-quill,bo-reed", "wren", "ada-quill"]);
    assert_nowhere(&project.build(), "Old Name");
}

#[test]
fn a_shallow_clone_that_credits_only_some_notes_says_so() {
    let project = repository_of("- One (#1)\n- Two (#2)\n- Three (#3)\n");
    commit(&project, "Ada Quill", "One (#1)");
    commit(&project, "Bo Reed", "Two (#2)");
    let is_told = || project.try_build().done().stderr.contains("may lack their authors");
    assert!(!is_told());
    project.write(".git/shallow", project.read(".git/refs/heads/main"));
    assert_eq!(of_notes(&project, "authors"), ["", "bo-reed", ""]);
    assert!(is_told());
}

#[test]
fn the_commonest_kind_of_proposal_is_listed_first() {
    let project = Project::of("## 1.0.0\n- Obey RFC 9110\n- Restart pods, see KEP-95\n- Resize pods, see KEP-1287\n");
    project.build();
    let page = project.page("proposals/index.html");
    let places = ["kep-1287.html", "kep-95.html", "rfc-9110.html"].map(|path| page.find(path).unwrap());
    assert!(places.is_sorted(), "{page}");
}

#[test]
fn another_repositorys_record_does_not_credit_our_number() {
    let record =
        |url: &str, login: &str| format!(r#"{{"number": 7, "url": "{url}/7", "author": {{"login": "{login}"}}}}"#);
    let (ours, theirs) =
        (record("https://github.com/o/r/pull", "ann"), record("https://api.github.com/repos/x/lib/pulls", "bo"));
    for (repo, more, records, authors) in [
        ("repo = 'o/r'", "", format!("{ours}{theirs}"), r#"["ann"]"#),
        ("repo = 'o/r'", "", theirs.clone(), "[]"),
        ("", "", format!("{ours}{theirs}"), "[]"),
        ("", "- b (x/lib#9)", theirs.clone(), "[]"),
        ("", "", ours.clone(), r#"["ann"]"#),
    ] {
        let project = Project::of(&format!("## 1.0.0\n- a (#7)\n{more}")).with("p.json", &records);
        let model = project.configured(&format!("pull_requests = 'p.json'\n{repo}")).json("export");
        assert_eq!(shown(&model["releases"][0]["notes"][0]["authors"]), authors, "{repo} {records}");
    }
}

#[test]
fn gitlabs_short_addresses_are_merge_requests_and_commits() {
    let text = "## 1.0.0\n- [Add a queue](acme/sub/relay@1a2b3c4d5e) ([merge request](acme/sub/relay!12))\n\
        - Mend it (acme/sub/relay!13)\n- Close it (acme/sub/relay@2b3c4d5e)\n- Pin acme/tool@3c4d5e6f\n";
    let project = Project::of(text).configured("repo = 'https://gitlab.com/acme/sub/relay'");
    project.run("check --strict").done();
    let notes = &project.json("export")["releases"][0]["notes"];
    assert_eq!(each(notes, "text"), ["Add a queue", "Mend it", "Close it", "Pin acme/tool@3c4d5e6f"]);
    project.build();
    assert_has(&project.page("pr/12.html"), "https://gitlab.com/acme/sub/relay/-/merge_requests/12");
    assert_has(&project.page("pr/13.html"), "Mend it");
    for commit in ["sub/relay/commit/1a2b3c4", "sub/relay/commit/2b3c4d5", "tool/commit/3c4d5e6"] {
        assert_has(&project.page("releases/1.0.0.html"), &format!("https://gitlab.com/acme/{commit}"));
    }
}
