//! Compiles a theme: its templates, and its styles and scripts joined into few files.

use std::collections::BTreeMap;

use serde::Serialize;
use tera::value::Key;
use tera::{Context, ErrorKind, Tera, Value};

use super::form::Stencils;
use crate::model::{Config, Diagnostic, Position, Result, ThemeFiles, short_hash};
use crate::source::decode;

pub const STYLESHEET: &str = "assets/site.css";

/// The templates that others extend, or take components from.
const FOUNDATIONS: [&str; 2] = ["base.html", "components.html"];

#[derive(Default)]
pub struct Theme {
    tera: Tera,
    /// Where each of the user's own templates lies.
    origins: BTreeMap<String, String>,
    pub(super) stencils: Stencils,
    /// By their path on the site.
    pub assets: BTreeMap<String, Vec<u8>>,
    /// Changes with any asset, so that a browser does not use an old script with a new page.
    pub version: String,
}

impl Theme {
    pub fn compile(files: &ThemeFiles, config: &Config) -> Result<Self> {
        let mut theme = Self::default();
        let mut templates = Vec::new();
        for (path, file) in files {
            let origin = file.origin.as_ref().map_or(path.into(), |origin| origin.to_string_lossy());
            let text = || decode(&file.bytes, &origin);
            match path.split_once('/') {
                Some(("templates", name)) => {
                    templates.push((name, text()?));
                    theme.origins.extend(file.origin.is_some().then(|| (name.to_owned(), origin.to_string())));
                }
                Some(("styles", name)) if name.ends_with(".css") => theme.append(STYLESHEET, &text()?),
                Some(("scripts", name)) if name.ends_with(".js") => {
                    let bundle = name.split('/').next().unwrap_or(name).trim_end_matches(".js");
                    theme.append(&format!("assets/{bundle}.js"), &text()?);
                }
                Some(("assets", _)) => drop(theme.assets.insert(path.clone(), file.bytes.to_vec())),
                _ => {}
            }
        }
        if let Some(accent) = &config.accent {
            theme.append(STYLESHEET, &format!(":root {{ --brand: {accent}; }}"));
        }
        theme.version = short_hash(theme.assets.values().map(short_hash).collect::<String>());
        theme.tera.add_raw_templates(templates).map_err(|error| theme.diagnose(&error))?;
        Ok(theme)
    }

    fn append(&mut self, asset: &str, text: &str) {
        let bytes = self.assets.entry(asset.to_owned()).or_default();
        bytes.extend(text.bytes().chain([b'\n']));
    }

    pub fn set_global(&mut self, name: &'static str, value: Value) {
        self.tera.global_context().insert_value(name, value);
    }

    pub fn is_edited(&self) -> bool {
        !self.origins.is_empty()
    }

    /// Whether all that goes into the template's output is as the bundled themes have it.
    pub fn is_bundled(&self, template: &str) -> bool {
        !self.origins.keys().any(|name| name == template || FOUNDATIONS.contains(&name.as_str()))
    }

    /// Renders a template whose variables are the fields of `view`, which is a struct or a tuple of structs.
    pub fn render(&self, template: &str, view: &impl Serialize, out: &mut Vec<u8>) -> Result<()> {
        let view = Value::from_serializable(view);
        let mut context = Context::new();
        let structs = view.as_array().unwrap_or(std::slice::from_ref(&view));
        for (name, value) in structs.iter().filter_map(Value::as_map).flatten() {
            if let Key::Str(name) = name {
                context.insert_value(*name, value.clone());
            }
        }
        self.tera.render_to(template, &context, out).map_err(|error| self.diagnose(&error))
    }

    /// Renders a piece of a page.
    pub fn fragment(&self, template: &str, view: &impl Serialize) -> Result<Value> {
        piece(|html| self.render(template, view, html))
    }

    fn diagnose(&self, error: &tera::Error) -> Diagnostic {
        const HINT: &str = "correct the template; docs/themes.md lists the variables of each";
        let origin = |name: &str| self.origins.get(name).cloned().unwrap_or_else(|| format!("templates/{name}")).into();
        let (ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report)) = error.kind() else {
            return Diagnostic::new(
                format!("the theme cannot be used: {}", error.to_string().trim_start_matches("error: ")),
                HINT,
            );
        };
        let position = Position {
            file: origin(report.filename()),
            line: report.span().start_line as u32,
            column: report.span().start_col as u32 + 1,
        };
        Diagnostic::new(report.message(), HINT).at(position)
    }
}

/// What `write` writes, to be put into other templates as it is.
pub fn piece(write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<Value> {
    let mut html = Vec::with_capacity(2048);
    write(&mut html)?;
    Ok(Value::safe_string(str::from_utf8(&html).unwrap_or_default().trim_end()))
}
