//! Makes the bundled scripts and styles smaller, which every reader downloads.

/// The text without comments and indentation. This is no parser, so it is not for a user's files: the bundled ones
/// have no string that spans lines or holds the start of a block comment.
pub fn compact(text: &str) -> String {
    let lines = text.lines().map(str::trim_start).filter(|line| !line.starts_with("//"));
    let text: String = lines.flat_map(|line| [line, "\n"]).collect();
    let mut parts = text.split("/*");
    let start = parts.next();
    let after_comments = parts.map(|part| part.split_once("*/").map_or(part, |(_, after)| after));
    let code: String = start.into_iter().chain(after_comments).collect();
    code.lines().filter(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_code_is_left() {
        let script = "// Why.\n/**\n * What.\n */\nfunction a() {\n\n  return /** @type {B} */(\"https://b\");\n}\n";
        assert_eq!(super::compact(script), "function a() {\nreturn (\"https://b\");\n}\n");
    }
}
