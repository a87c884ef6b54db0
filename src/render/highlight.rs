//! Code to HTML with a few classes, which the theme colours for light and for dark.

use std::sync::LazyLock;

use html_escape::encode_text;
use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};
use syntect::util::LinesWithEndings;

/// Grammars backtrack, so their time is bounded only by the size of what they read.
const LONGEST_CODE: usize = 50_000;
const LONGEST_LINE: usize = 1000;

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);
static CLASSES: LazyLock<Vec<(Scope, &str)>> = LazyLock::new(|| {
    let classes = [
        ("comment", "comment"),
        ("markup.inserted", "added"),
        ("markup.deleted", "removed"),
        ("entity.name.tag", "name"),
        ("meta.mapping.key", "name"),
        ("string", "string"),
        ("constant", "constant"),
        ("keyword.operator", ""),
        ("keyword", "keyword"),
        ("storage", "keyword"),
        ("entity.name", "name"),
        ("variable.function", "name"),
        ("support", "name"),
        ("variable.parameter", "constant"),
        ("entity.other.attribute-name", "constant"),
    ];
    classes.into_iter().filter_map(|(scope, class)| Some((Scope::new(scope).ok()?, class))).collect()
});

/// `None` where the code is best left plain.
pub fn highlight(language: &str, code: &str) -> Option<String> {
    let language = match language {
        "text" | "txt" | "plain" | "plaintext" | "none" | "console" => return None,
        "shell" | "shell-script" => "sh",
        "golang" => "go",
        "jsonc" | "json5" => "json",
        other => other,
    };
    (code.len() <= LONGEST_CODE && code.lines().all(|line| line.len() <= LONGEST_LINE)).then_some(())?;
    let mut state = ParseState::new(SYNTAXES.find_syntax_by_token(language)?);
    let (mut stack, mut runs) = (ScopeStack::new(), Vec::<(&str, String)>::new());
    for line in LinesWithEndings::from(code) {
        for (text, operation) in ScopeRegionIterator::new(&state.parse_line(line, &SYNTAXES).ok()?, line) {
            stack.apply(operation).ok()?;
            let class = CLASSES
                .iter()
                .find(|(wanted, _)| stack.as_slice().iter().any(|scope| wanted.is_prefix_of(*scope)))
                .map_or("", |(_, class)| class);
            match runs.last_mut().filter(|(last, _)| *last == class || text.is_empty()) {
                Some((_, run)) => run.push_str(text),
                None => runs.push((class, text.to_owned())),
            }
        }
    }
    let html = |(class, text): &(&str, String)| match *class {
        "" => encode_text(text).into_owned(),
        class => format!("<span class=\"hl-{class}\">{}</span>", encode_text(text)),
    };
    Some(runs.iter().map(html).collect())
}
