//! The files that `init` writes. `.ci/starters` runs their shell lines.

use crate::harness::*;

const HOSTS: [(&str, &str); 4] = [
    ("github", GITHUB),
    ("gitlab", ".gitlab-ci.yml"),
    ("netlify", "netlify.toml"),
    ("cloudflare", ".github/workflows/changebook-cloudflare.yml"),
];
const GITHUB: &str = ".github/workflows/changebook.yml";

#[test]
fn init_changes_no_site_and_overwrites_nothing() {
    let project = Project::of(SIMPLE).with("LICENSE", "").with("plans.md", "Private");
    let before = project.build();
    project.run("init").done();
    for (host, file) in HOSTS {
        project.run(&format!("init --host {host}")).done();
        let text = project.read(file);
        assert!(
            text.contains("build '.' --out") && (text.contains("fetch-depth: 0") || text.contains("fetch --tags")),
            "{text}"
        );
        project.write(file, "mine");
        project.run(&format!("init --host {host}")).fails_with("exists");
        assert_eq!(project.read(file), "mine");
    }
    project.run("init").fails_with("changebook.toml exists");
    assert_same(&project.build(), &before);
}

#[test]
fn a_deployment_builds_just_what_init_was_given() {
    let project = Project::new().with("my docs/NEWS.md", SIMPLE).with("it's/NEWS.md", SIMPLE);
    project.git("init -q");
    Run::of(project.command("init --host netlify").arg("my docs/NEWS.md")).done();
    assert_has(
        project.read("netlify.toml").parse::<toml::Table>().unwrap()["build"]["command"].as_str().unwrap(),
        "build './my docs/NEWS.md' --out",
    );
    project.run("init it's --host gitlab").fails_with("cannot be written safely");
}

#[test]
fn every_key_of_the_starter_config_works() {
    let project = Project::of("## 1.2.0\n- a (#123)\n## 1.1.0\n- b\n")
        .with("pulls.json", "[]")
        .committed()
        .with("logo.svg", "")
        .with("logo-dark.svg", "")
        .with("icon.png", "")
        .with("link-preview.png", "")
        .with("docs/a.md", "A")
        .with("static/a", "");
    project.run("init").done();
    let setting = regex::Regex::new(r#"(?m)^# (\[.*\]$|\S+ = )"#).unwrap();
    project.write("changebook.toml", &*setting.replace_all(&project.read("changebook.toml"), "$1"));
    assert!(project.build().contains_key("news/1.2/index.html"));
    for part in ["Relay", "files/logo.svg", ">Website<", "class=\"side\""] {
        assert_has(&project.page("index.html"), part);
    }
    assert_has(&project.page("assets/site.css"), "--brand: #326ce5");
}

#[test]
fn without_a_source_the_install_step_fails_and_init_says_so() {
    for (host, file) in HOSTS {
        let project = Project::of(SIMPLE);
        assert_has(&project.run(&format!("init --host {host}")).done().stderr, "--install-from URL");
        let text = project.read(file);
        assert!(text.contains("exit 1") && !text.contains("cargo "), "{text}");
    }
}

#[test]
fn the_install_step_is_pinned_to_a_commit() {
    let upstream = Project::new().committed();
    let head = || upstream.read(".git/refs/heads/main").trim().to_owned();
    let tagged = head();
    upstream.git("tag -a v1 -m one");
    upstream.git("commit -q --allow-empty -m later");
    let url = url::Url::from_file_path(upstream.path("").canonicalize().unwrap()).unwrap().to_string();
    let url = url.trim_end_matches('/');
    let revisions = [
        (String::new(), head()),
        ("#v1".into(), tagged),
        ("#main".into(), head()),
        (format!("#{}", "a".repeat(40)), "a".repeat(40)),
    ];
    for ((host, file), (revision, commit)) in HOSTS.into_iter().zip(revisions) {
        let project = Project::of(SIMPLE);
        project.run(&format!("init --host {host} --install-from {url}{revision}")).done();
        assert_has(&project.read(file), &format!("cargo +stable install --git '{url}' --rev {commit} --locked"));
        assert_eq!(project.read(file).contains("--clean-urls"), host == "cloudflare");
    }
    let project = Project::of(SIMPLE);
    for (address, message) in [
        (format!("{url}#v2"), "no such branch or tag"),
        (format!("{url}/missing"), "cannot find the commit"),
        (format!("{url}/it's"), "not a git URL"),
        (format!("https://token@example.invalid/o/r#{}", head()), "no password or token"),
    ] {
        project.run(&format!("init --host github --install-from {address}")).fails_with(message);
    }
    assert_eq!(tree(&project.path("")).len(), 1);
}

#[test]
fn an_archive_is_pinned_to_its_hash_and_needs_no_compiler() {
    // From `printf '\x1f\x8barchive' | sha256sum`.
    const HASH: &str = "e83817f5de1e3bdf32c9856e81af03fced6fee621998d8bcf333471f9771022f";
    for (host, file) in HOSTS {
        let project = Project::of(SIMPLE).with("../linux.tar.gz", b"\x1f\x8barchive");
        project.run(&format!("init --host {host} --install-from ../linux.tar.gz")).done();
        let text = project.read(file);
        assert_has(&text, &format!("echo '{HASH}  .changebook-bin/archive' | sha256sum --check"));
        assert!(!["cargo", "rust", "cache", "{git}", "{archive}"].iter().any(|word| text.contains(word)), "{text}");
    }
    let project = Project::of(SIMPLE).with("../login.tar.gz", "<html>");
    let missing = url::Url::from_file_path(project.path("../missing.tar.gz")).unwrap();
    for (address, message) in [
        ("../login.tar.gz", "no .tar.gz archive"),
        (missing.as_str(), "cannot find the SHA-256"),
        ("../login.tar.gz#sha256=abc", "64 hex digits"),
        ("https://example.invalid/changebook-0.2.0-aarch64-apple-darwin.tar.gz", "run Linux on x86-64"),
        ("https://example.invalid/changebook-0.2.0-x86_64-pc-windows-msvc.zip", "run Linux on x86-64"),
    ] {
        project.run(&format!("init --host github --install-from {address}")).fails_with(message);
    }
    assert_eq!(tree(&project.path("")).len(), 1);
}

#[test]
fn an_address_that_only_this_machine_can_reach_is_a_warning() {
    let (commit, hash) = ("a".repeat(40), "b".repeat(64));
    for (address, is_local) in [
        (format!(".#{commit}"), true),
        (format!("ssh://git@localhost/changebook#{commit}"), true),
        (format!("http://127.0.0.1:8000/changebook.tar.gz#sha256={hash}"), true),
        (format!("git@example.invalid:acme/changebook#{commit}"), false),
        (format!("https://example.invalid/changebook.tar.gz#sha256={hash}"), false),
    ] {
        let said = Project::of(SIMPLE).run(&format!("init --host gitlab --install-from {address}")).done().stderr;
        assert_eq!(said.contains("on this machine"), is_local, "{address}: {said}");
    }
}

#[test]
fn another_deployment_to_pages_is_a_warning() {
    let said = |project: Project| project.run("init --host github").done().stderr;
    assert!(!said(Project::of(SIMPLE).with(".github/workflows/test.yml", "run: make")).contains("already deploys"));
    assert_has(
        &said(Project::of(SIMPLE).with(".github/workflows/docs.yml", "uses: actions/deploy-pages@v5")),
        "workflows/docs.yml",
    );
    let project = Project::of(SIMPLE).committed();
    project.git("update-ref refs/remotes/origin/gh-pages HEAD");
    assert_has(&said(project), "the branch gh-pages");
}

#[test]
fn the_workflow_imports_releases_only_on_request() {
    for (option, is_asked) in [("", false), ("--import-releases", true)] {
        let project = Project::of(SIMPLE);
        project.run(&format!("init --host github {option}")).done();
        let text = project.read(GITHUB);
        let parts = ["/changebook import - --into releases\n", "\n  release:\n"];
        assert_eq!(parts.map(|part| text.contains(part)), [is_asked; 2], "{text}");
    }
    Project::of(SIMPLE).run("init --host gitlab --import-releases").fails_with("--host github");
    let ignoring = Project::of(SIMPLE).with(".gitignore", "releases/\n").committed();
    assert_has(&ignoring.run("init --host github --import-releases").done().stderr, "git ignores releases/");
}
