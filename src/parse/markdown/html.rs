//! Turns events into safe HTML.

use pulldown_cmark::{Alignment, BlockQuoteKind, CodeBlockKind, Event, LinkType, Tag, TagEnd};

use super::anchors::footnote_name;
use super::destination::{Destination, without_marks};
use super::pictures::split_scheme;
use super::{Markdown, sanitizer, tags};
use crate::model::{LocalLink, Markup, Slot};
use crate::parse::references;

/// What rendered text points at, and what in it can be pointed at.
#[derive(Default)]
pub struct Outgoing {
    pub links: Vec<LocalLink>,
    pub anchors: Vec<String>,
}

/// Writes one piece of a page after another, in the same buffer.
pub struct HtmlWriter<'a> {
    pub outgoing: Outgoing,
    markdown: &'a Markdown<'a>,
    html: String,
    has_raw_html: bool,
    /// For each open link, whether it leads anywhere and so was written.
    open_links: Vec<bool>,
    open_images: usize,
    /// Whether the open image is a video, as in `![A tour](tour.mp4)`.
    is_in_video: bool,
    code_block: Option<CodeBlock>,
    table: Table,
}

#[derive(PartialEq)]
enum CodeBlock {
    Plain,
    /// It names a language, so it stands in a slot.
    Highlighted,
}

#[derive(Default)]
struct Table {
    alignments: Vec<Alignment>,
    is_in_body: bool,
    column: usize,
}

impl<'a> HtmlWriter<'a> {
    pub fn new(markdown: &'a Markdown<'a>) -> Self {
        Self {
            outgoing: Outgoing::default(),
            markdown,
            html: String::new(),
            has_raw_html: false,
            open_links: Vec::new(),
            open_images: 0,
            is_in_video: false,
            code_block: None,
            table: Table::default(),
        }
    }

    /// `offset` is where the event stands in the file.
    pub fn push(&mut self, event: &Event, offset: usize) {
        match event {
            _ if self.open_images > 0 => self.describe_image(event),
            Event::Start(tag) => self.start(tag, offset),
            Event::End(tag) => self.end(*tag),
            Event::Text(text) => self.write_running_text(&without_marks(text)),
            Event::Code(text) => {
                self.write("<code>");
                self.write_text(&without_marks(text));
                self.write("</code>");
            }
            Event::Html(raw) | Event::InlineHtml(raw) => self.write_raw_html(raw, offset),
            Event::SoftBreak => self.write("\n"),
            Event::HardBreak => self.write("<br />\n"),
            Event::Rule => self.write_on_new_line("<hr />\n"),
            Event::FootnoteReference(label) => {
                let target = Markup::slot(Slot::Link, &format!("{}#{}", self.markdown.path, footnote_name(label)));
                self.write("<sup><a");
                self.write_attribute("href", &target);
                self.write(">[");
                self.write_quotable(&without_marks(label));
                self.write("]</a></sup>");
            }
            Event::TaskListMarker(is_done) => self.write(if *is_done { "☑ " } else { "☐ " }),
            // The parser is not asked for these.
            Event::InlineMath(_) | Event::DisplayMath(_) => {}
        }
    }

    /// Takes what was pushed since the last call.
    pub fn finish(&mut self) -> Markup {
        if std::mem::take(&mut self.has_raw_html) {
            self.html = sanitizer::sanitize(&self.html, self.markdown.path);
        }
        let markup = Markup(self.html.trim_end().to_owned());
        self.html.clear();
        markup
    }

    fn start(&mut self, tag: &Tag, offset: usize) {
        match tag {
            Tag::Paragraph => self.write_on_new_line("<p>"),
            // A heading inside a note or a quote is no part of the page's outline.
            Tag::Heading { .. } => self.write("<p class=\"markdown-title\">"),
            Tag::List(None) => self.write_on_new_line("<ul>\n"),
            Tag::List(Some(1)) => self.write_on_new_line("<ol>\n"),
            Tag::List(Some(first)) => self.write_on_new_line(&format!("<ol start=\"{first}\">\n")),
            Tag::Item => self.write_on_new_line("<li>"),
            Tag::BlockQuote(None) => self.write_on_new_line("<blockquote>\n"),
            Tag::BlockQuote(Some(kind)) => self.write(&alert_start(*kind)),
            Tag::CodeBlock(kind) => self.start_code_block(kind),
            Tag::Emphasis => self.write("<em>"),
            Tag::Strong => self.write("<strong>"),
            Tag::Strikethrough => self.write("<del>"),
            Tag::Link { link_type: LinkType::Email, dest_url, title, .. } => {
                self.start_link(&format!("mailto:{dest_url}"), title, offset);
            }
            Tag::Link { dest_url, title, .. } => self.start_link(dest_url, title, offset),
            Tag::Image { dest_url, title, .. } => self.start_image(dest_url, title, offset),
            Tag::Table(alignments) => {
                self.table = Table { alignments: alignments.clone(), is_in_body: false, column: 0 };
                self.write("<table>");
            }
            Tag::TableHead => self.write("<thead><tr>"),
            Tag::TableRow => {
                (self.table.is_in_body, self.table.column) = (true, 0);
                self.write("<tr>");
            }
            Tag::TableCell => self.start_cell(),
            Tag::FootnoteDefinition(label) => {
                self.write("<div class=\"markdown-footnote\"><sup>[");
                self.write_quotable(&without_marks(label));
                self.write("]</sup>");
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Paragraph | TagEnd::Heading(_) => self.write("</p>\n"),
            TagEnd::List(is_ordered) => self.write(if is_ordered { "</ol>\n" } else { "</ul>\n" }),
            TagEnd::Item => self.write("</li>\n"),
            TagEnd::BlockQuote(_) => self.write("</blockquote>\n"),
            TagEnd::CodeBlock => {
                if self.code_block.take() == Some(CodeBlock::Highlighted) {
                    self.html.push(Markup::MARK);
                }
                self.write("</code></pre>\n");
            }
            TagEnd::Emphasis => self.write("</em>"),
            TagEnd::Strong => self.write("</strong>"),
            TagEnd::Strikethrough => self.write("</del>"),
            TagEnd::Link if self.open_links.pop() == Some(true) => self.write("</a>"),
            TagEnd::Table => self.write("</tbody></table>\n"),
            TagEnd::TableHead => self.write("</tr></thead><tbody>\n"),
            TagEnd::TableRow => self.write("</tr>\n"),
            TagEnd::TableCell => self.write(if self.table.is_in_body { "</td>" } else { "</th>" }),
            TagEnd::FootnoteDefinition => self.write("</div>\n"),
            _ => {}
        }
    }

    fn start_cell(&mut self) {
        self.write(if self.table.is_in_body { "<td" } else { "<th" });
        match self.table.alignments.get(self.table.column) {
            Some(Alignment::Left) => self.write(" style=\"text-align: left\">"),
            Some(Alignment::Center) => self.write(" style=\"text-align: center\">"),
            Some(Alignment::Right) => self.write(" style=\"text-align: right\">"),
            Some(Alignment::None) | None => self.write(">"),
        }
        self.table.column += 1;
    }

    fn start_code_block(&mut self, kind: &CodeBlockKind) {
        let info = if let CodeBlockKind::Fenced(info) = kind { &**info } else { "" };
        let language = info.split(|c: char| !c.is_ascii_alphanumeric() && !"+#-_".contains(c)).next().unwrap_or("");
        self.write("<pre><code>");
        if language.is_empty() {
            self.code_block = Some(CodeBlock::Plain);
        } else {
            self.code_block = Some(CodeBlock::Highlighted);
            // The slot stays open until the block ends.
            self.write(Markup::slot(Slot::Code, &format!("{language}\n")).trim_end_matches(Markup::MARK));
        }
    }

    fn start_link(&mut self, url: &str, title: &str, offset: usize) {
        let (url, class) = split_scheme(url);
        let href = self.destination(url, Slot::Link, offset).attribute(Slot::Link);
        self.open_links.push(href.is_some());
        if let Some(href) = href {
            self.write("<a");
            self.write_attribute("href", &href);
            self.write_title_and_class(title, class);
            self.write(">");
        }
    }

    fn start_image(&mut self, url: &str, title: &str, offset: usize) {
        let (url, class) = split_scheme(url);
        let ending = url.split(['?', '#']).next().and_then(|path| path.rsplit_once('.')).unwrap_or_default().1;
        self.is_in_video = ["mp4", "webm", "mov", "m4v", "ogv"].iter().any(|video| ending.eq_ignore_ascii_case(video));
        self.write(if self.is_in_video { "<video" } else { "<img" });
        if let Some(source) = self.destination(url, Slot::Embed, offset).attribute(Slot::Embed) {
            self.write_attribute("src", &source);
        }
        self.write_title_and_class(title, class);
        self.write(if self.is_in_video {
            " controls preload=\"metadata\" aria-label=\""
        } else {
            " loading=\"lazy\" alt=\""
        });
        self.open_images = 1;
    }

    /// What stands inside an image goes into its `alt`, so only text is kept.
    fn describe_image(&mut self, event: &Event) {
        match event {
            Event::Text(text) | Event::Code(text) => self.write_quotable(&without_marks(text)),
            Event::Start(Tag::Image { .. }) => self.open_images += 1,
            Event::End(TagEnd::Image) => self.open_images -= 1,
            _ => {}
        }
        if self.open_images == 0 {
            self.write(if self.is_in_video { "\"></video>" } else { "\">" });
        }
    }

    fn destination<'u>(&mut self, url: &'u str, slot: Slot, offset: usize) -> Destination<'u> {
        let destination = Destination::of(url, self.markdown.path);
        if let Destination::Local(target) = &destination {
            let position = self.markdown.position(offset);
            self.outgoing.links.push(LocalLink { target: target.clone(), is_embedded: slot == Slot::Embed, position });
        }
        destination
    }

    fn write_raw_html(&mut self, raw: &str, offset: usize) {
        self.outgoing.anchors.extend(self.markdown.names_in(raw));
        self.has_raw_html |= raw.contains('<');
        for tag in tags::tags(raw) {
            for (name, slot) in [("href", Slot::Link), ("src", Slot::Embed), ("poster", Slot::Embed)] {
                if let Some(url) = tag.get(name) {
                    self.destination(url, slot, offset);
                }
            }
        }
        self.write(raw);
    }

    /// Outside of code and links, numbers and handles become links.
    fn write_running_text(&mut self, text: &str) {
        let mut done = 0;
        if self.code_block.is_none() && self.open_links.is_empty() {
            references::for_each_link(text, |range, link| {
                self.write_text(&text[done..range.start]);
                self.write(link);
                done = range.end;
            });
        }
        self.write_text(&text[done..]);
    }

    fn write_title_and_class(&mut self, title: &str, class: Option<&str>) {
        if !title.is_empty() {
            self.write_attribute("title", &without_marks(title));
        }
        if let Some(class) = class {
            self.write_attribute("class", class);
        }
    }

    fn write_attribute(&mut self, name: &str, value: &str) {
        self.html.extend([" ", name, "=\""]);
        self.write_quotable(value);
        self.write("\"");
    }

    /// Text that may stand between double quotes.
    fn write_quotable(&mut self, text: &str) {
        match memchr::memchr(b'"', text.as_bytes()) {
            Some(_) => self.write(&html_escape::encode_double_quoted_attribute(text)),
            None => self.write_text(text),
        }
    }

    /// The search is many times as fast as the escaping, which few texts need.
    fn write_text(&mut self, text: &str) {
        match memchr::memchr3(b'&', b'<', b'>', text.as_bytes()) {
            Some(_) => self.write(&html_escape::encode_text(text)),
            None => self.write(text),
        }
    }

    fn write_on_new_line(&mut self, html: &str) {
        if !self.html.is_empty() && !self.html.ends_with('\n') {
            self.html.push('\n');
        }
        self.write(html);
    }

    fn write(&mut self, html: &str) {
        self.html.push_str(html);
    }
}

fn alert_start(kind: BlockQuoteKind) -> String {
    let label = match kind {
        BlockQuoteKind::Note => "Note",
        BlockQuoteKind::Tip => "Tip",
        BlockQuoteKind::Important => "Important",
        BlockQuoteKind::Warning => "Warning",
        BlockQuoteKind::Caution => "Caution",
    };
    let (class, word) = (label.to_lowercase(), Markup::slot(Slot::Word, label));
    format!("<blockquote class=\"markdown-alert-{class}\">\n<p class=\"markdown-label\">{word}</p>\n")
}
