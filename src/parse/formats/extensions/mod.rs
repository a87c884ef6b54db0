//! What documentation tools add to markdown. A file that has none of it is only searched, and never copied.

mod boxes;
mod myst;

use std::borrow::Cow;

use crate::model::{Diagnostic, Result, SourceFile};

pub fn to_markdown<'a>(file: &'a SourceFile, warnings: &mut Vec<Diagnostic>) -> Result<Cow<'a, str>> {
    let mut text = Cow::from(&file.text);
    if boxes::may_be_in(&text) {
        text = boxes::to_alerts(&text, &file.path, warnings)?.into();
    }
    if myst::may_be_in(&text) {
        text = myst::without_roles(&text).into();
    }
    Ok(text)
}
