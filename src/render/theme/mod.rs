//! Compiles a theme: its templates, and its styles and scripts joined into few files.

mod filters;
mod overrides;
mod shape;
mod stencil;
mod words;

use std::collections::BTreeMap;
use std::sync::Arc;

use overrides::Tags;
use serde::Serialize;
pub use shape::Html;
use stencil::Stencils;
use tera::value::Key;
use tera::{Context, ErrorKind, Tera, Value};
pub use words::Words;

use crate::link::Facet;
use crate::link::guide::GUIDE_PARTS;
use crate::model::{Config, Diagnostic, Position, Result, ThemeFiles, is_among, short_hash, stable_hash};
use crate::source::{bundled_theme, decode};

const SITE_SCRIPT: &str = "assets/site.js";
const UPGRADE_SCRIPT: &str = "assets/upgrade.js";
/// Starts the name of a template that is a page of the theme's own.
pub const OWN_PAGE: &str = "pages:";
pub const STYLESHEET: &str = "assets/site.css";

/// No browser takes these for markup. In a template of any other kind, values are escaped.
const PLAIN_ENDINGS: &[&str] =
    &["txt", "md", "markdown", "rst", "json", "webmanifest", "js", "mjs", "css", "csv", "ics", "toml", "yaml", "yml"];

/// The templates that are rendered thousands of times, from views of a few shapes.
const RECURRING: [&str; 8] =
    ["note.html", "change.html", "item.html", "wording.html", "pr.html", "journey.html", "name.html", "term.html"];
const WITH_FIELDS: [&str; 3] = ["note.html", "change.html", "item.html"];

#[derive(Clone, Default)]
pub struct Theme {
    tera: Arc<Tera>,
    /// A hash of what it was compiled from.
    source_hash: u64,
    /// The variable `site`, which every template has.
    globals: Option<Value>,
    /// Where each of the user's own templates lies.
    origins: BTreeMap<String, String>,
    stencils: Arc<[Stencils; RECURRING.len()]>,
    /// Those of the recurring templates that can have no stencil.
    always_run: Vec<&'static str>,
    /// Whether a template may read a note's `fields`. They are costly to make, and no bundled template does.
    pub reads_fields: bool,
    /// Likewise, a section's `notes`.
    pub reads_notes: bool,
    pub words: Arc<Words>,
    /// The paths of the pages that the theme adds to the site.
    pub pages: Vec<String>,
    /// By their path on the site.
    pub assets: Arc<BTreeMap<String, Vec<u8>>>,
    /// Changes with any asset, so that a browser does not use an old script with a new page.
    pub version: String,
}

impl Theme {
    pub fn compile(files: &ThemeFiles, config: &Config) -> Result<Arc<Self>> {
        let words = Arc::new(Words::of(files, config.language())?);
        let mut theme = Self { words, source_hash: source_hash(files, config), ..Self::default() };
        let mut tera = Tera::default();
        filters::register(&mut tera, &theme.words);
        let mut templates = Vec::new();
        for (path, file) in files {
            let origin = file.origin.as_ref().map_or(path.into(), |origin| origin.to_string_lossy());
            let text = || decode(file.bytes.to_vec(), &origin);
            match path.split_once('/') {
                Some(("templates", name)) => {
                    templates.push((name.to_owned(), text()?));
                    theme.origins.extend(file.origin.is_some().then(|| (name.to_owned(), origin.to_string())));
                }
                Some(("pages", name)) => {
                    templates.push((format!("{OWN_PAGE}{name}"), text()?));
                    theme.origins.insert(format!("{OWN_PAGE}{name}"), origin.to_string());
                    theme.pages.push(name.to_owned());
                }
                Some(("styles", name)) if name.ends_with(".css") => theme.append(STYLESHEET, &text()?),
                Some(("scripts", name)) if name.ends_with(".js") => {
                    let bundle = name.split('/').next().unwrap_or(name).trim_end_matches(".js");
                    theme.append(&format!("assets/{bundle}.js"), &text()?);
                }
                Some(("assets", _)) => drop(Arc::make_mut(&mut theme.assets).insert(path.clone(), file.bytes.to_vec())),
                _ => {}
            }
        }
        if let Some(accent) = &config.accent {
            theme.append(STYLESHEET, &format!(":root {{ --brand: {accent}; }}"));
        }
        theme.prepend_tables();
        theme.version = short_hash(theme.assets.values().map(short_hash).collect::<String>());
        if theme.is_edited() {
            theme.weigh_overrides(&templates)?;
        }
        let is_plain =
            |name: &&String| name.rsplit_once('.').is_some_and(|(_, ending)| is_among(ending, PLAIN_ENDINGS));
        tera.autoescape_on(templates.iter().map(|(name, _)| name).filter(|name| !is_plain(name)).cloned());
        tera.add_raw_templates(templates).map_err(|error| theme.diagnose(&error))?;
        Ok(Arc::new(Self { tera: Arc::new(tera), ..theme }))
    }

    pub fn is_compiled_from(&self, files: &ThemeFiles, config: &Config) -> bool {
        self.source_hash == source_hash(files, config)
    }

    /// Whether both give the same output for the same view.
    pub fn renders_like(&self, other: &Self) -> bool {
        (self.source_hash, &self.globals) == (other.source_hash, &other.globals)
    }

    fn weigh_overrides(&mut self, templates: &[(String, String)]) -> Result<()> {
        let default = bundled_theme("default")?;
        let bundled = Tags::of_bundled(&default);
        let tags = Tags::of(templates.iter().map(|(name, text)| (name.as_str(), text.as_str())));
        (self.reads_fields, self.reads_notes) = (tags.may_read("fields", &bundled), tags.may_read("notes", &bundled));
        // With its fields, nearly each note has a shape of its own.
        let has_fields = |name: &str| self.reads_fields && WITH_FIELDS.contains(&name);
        self.always_run =
            RECURRING.into_iter().filter(|name| has_fields(name) || !tags.only_prints(name, &bundled)).collect();
        Ok(())
    }

    fn append(&mut self, asset: &str, text: &str) {
        let bytes = Arc::make_mut(&mut self.assets).entry(asset.to_owned()).or_default();
        bytes.extend(text.bytes().chain([b'\n']));
    }

    /// Gives the scripts their words, the facets, and the parts of a guide.
    fn prepend_tables(&mut self) {
        let parts = format!("\"use strict\";\nconst GUIDE_PARTS = {};\n", serde_json::json!(GUIDE_PARTS));
        Arc::make_mut(&mut self.assets).entry(UPGRADE_SCRIPT.into()).or_default().splice(..0, parts.into_bytes());
        let facets = serde_json::json!(Facet::ALL.map(Facet::info));
        let scripts = self.assets.iter().filter(|(path, _)| path.ends_with(".js"));
        let scripts: String = scripts.map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
        let words = serde_json::json!(self.words.used_by(&format!("{scripts}{facets}")));
        let tables = format!("\"use strict\";\nconst WORDS = {words};\nconst FACETS = {facets};\n");
        Arc::make_mut(&mut self.assets).entry(SITE_SCRIPT.into()).or_default().splice(..0, tables.into_bytes());
    }

    /// Sets the variable `site`. Where another site uses the theme with another value, the two share the rest.
    pub fn set_globals(self: &mut Arc<Self>, globals: Value) {
        if self.globals.as_ref() != Some(&globals) {
            let theme = Arc::make_mut(self);
            (theme.globals, theme.stencils) = (Some(globals), Default::default());
        }
    }

    pub fn is_edited(&self) -> bool {
        !self.origins.is_empty()
    }

    /// Renders a template whose variables are the fields of `view`, which is a struct or a tuple of structs.
    pub fn render(&self, template: &str, view: &impl Serialize, out: &mut Vec<u8>) -> Result<()> {
        match RECURRING.iter().position(|name| *name == template).filter(|_| !self.always_run.contains(&template)) {
            Some(index) => self.stencils[index].write(view, |view, out| self.run(template, &view, out), out),
            None => self.run(template, &Value::from_serializable(view), out),
        }
    }

    fn run(&self, template: &str, view: &Value, out: &mut Vec<u8>) -> Result<()> {
        let mut context = Context::new();
        self.globals.iter().for_each(|globals| context.insert_value("site", globals.clone()));
        let structs = view.as_array().unwrap_or(std::slice::from_ref(view));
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

fn source_hash(files: &ThemeFiles, config: &Config) -> u64 {
    let hashes: Vec<_> = files.iter().map(|(path, file)| (path, &file.origin, stable_hash(&file.bytes))).collect();
    stable_hash(format!("{hashes:?}{:?}", (config.language(), &config.accent)))
}

/// What `write` writes, to be put into other templates as it is.
pub fn piece(write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<Value> {
    let mut html = Vec::with_capacity(2048);
    write(&mut html)?;
    Ok(Value::safe_string(str::from_utf8(&html).unwrap_or_default().trim_end()))
}
