//! The preview server. It answers only with routes of the site, and never takes a request's path to the disk.

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use axum::extract::State;
use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use html_escape::{encode_double_quoted_attribute, encode_text};
use tokio::sync::watch;

use crate::model::{Diagnostic, Result, short_hash};
use crate::render::{Route, Site};

const DEFAULT_PORTS: std::ops::Range<u16> = 3000..3100;
/// A page asks for this beside its own address, so that it works behind any proxy. The answer comes at the next change,
/// and holds the new edition and the path that the site is under.
const WAIT_NAME: &str = "/__changebook_wait";
/// Proxies give up on a request that takes much longer.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

#[derive(Clone, Default)]
struct Shown {
    /// The last good one.
    site: Option<Arc<Site>>,
    error: Option<Diagnostic>,
    /// Differs after each change and each restart. Empty until the first load is done.
    edition: String,
    /// A newer site may be on its way.
    is_busy: bool,
}

impl Shown {
    fn base_path(&self) -> &str {
        self.site.as_ref().map_or("/", |site| site.base_path())
    }
}

#[derive(Clone)]
struct Shared {
    shown: watch::Receiver<Shown>,
    report: Arc<dyn Fn(&Diagnostic) + Send + Sync>,
}

pub struct Server {
    pub address: SocketAddr,
    shown: watch::Sender<Shown>,
}

impl Server {
    /// Without a port, takes the first free one from 3000 on. `report` is told of pages that fail to render.
    pub fn start(host: &str, port: Option<u16>, report: impl Fn(&Diagnostic) + Send + Sync + 'static) -> Result<Self> {
        let failed = |error: std::io::Error| {
            Diagnostic::new(
                format!("cannot listen on {host}:{}: {error}", port.unwrap_or(DEFAULT_PORTS.start)),
                "choose another --port or --host",
            )
        };
        let addresses = port
            .is_none()
            .then_some(DEFAULT_PORTS)
            .into_iter()
            .flatten()
            .find_map(|port| TcpListener::bind((host, port)).ok());
        let listener = addresses
            .map_or_else(|| TcpListener::bind((host, port.unwrap_or(DEFAULT_PORTS.start))), Ok)
            .map_err(failed)?;
        let address = listener.set_nonblocking(true).and_then(|()| listener.local_addr()).map_err(failed)?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(4)
            .build()
            .map_err(failed)?;
        let (shown, receiver) = watch::channel(Shown::default());
        let app = axum::Router::new().fallback(answer).with_state(Shared { shown: receiver, report: Arc::new(report) });
        std::thread::spawn(move || {
            runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, app).await })
        });
        Ok(Self { address, shown })
    }

    /// While the files are being read, requests wait, so that a page asked for just after a save is not the old one.
    pub fn set_busy(&self, is_busy: bool) {
        self.shown.send_modify(|shown| shown.is_busy = is_busy);
    }

    /// Shows a new site, or an error over the last good one.
    pub fn show(&self, outcome: Result<Arc<Site>>) {
        let last = self.shown.borrow().clone();
        let edition = short_hash(format!("{} {:?}", last.edition, SystemTime::now()));
        self.shown.send_replace(match outcome {
            Ok(site) => Shown { site: Some(site), error: None, edition, is_busy: false },
            Err(error) => Shown { site: last.site, error: Some(error), edition, is_busy: false },
        });
    }
}

async fn answer(State(mut shared): State<Shared>, method: Method, uri: Uri) -> Response {
    if method != Method::GET && method != Method::HEAD {
        return StatusCode::METHOD_NOT_ALLOWED.into_response();
    }
    let is_waiting = uri.path().ends_with(WAIT_NAME);
    let seen = uri.query().filter(|_| is_waiting).unwrap_or_default();
    let _ = tokio::time::timeout(
        LONGEST_WAIT,
        shared.shown.wait_for(|shown| !shown.is_busy && !shown.edition.is_empty() && shown.edition != seen),
    )
    .await;
    let shown = shared.shown.borrow().clone();
    if is_waiting {
        return ([(header::CACHE_CONTROL, "no-store")], format!("{} {}", shown.edition, shown.base_path()))
            .into_response();
    }
    let render = move || {
        respond(&shown, uri.path()).unwrap_or_else(|error| {
            (shared.report)(&error);
            error_page(&Shown { error: Some(error), ..shown }, uri.path())
        })
    };
    tokio::task::spawn_blocking(render).await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

fn respond(shown: &Shown, requested: &str) -> Result<Response> {
    let Some(site) = &shown.site else { return Ok(error_page(shown, requested)) };
    let base = site.base_path();
    if requested != base && (requested == "/" || requested == base.trim_end_matches('/')) {
        return Ok(Redirect::temporary(base).into_response());
    }
    let find = |path: &str| {
        let (part, path) = site.part_at(path);
        Ok(part.find(path)?.map(|route| (part, route)))
    };
    let mut route = None;
    if let Some(path) = requested.strip_prefix(base) {
        let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
        let is_folder = path.is_empty() || path.ends_with('/');
        route = find(&if is_folder { format!("{path}index.html") } else { path.to_string() })?;
        // As static hosts do, take `x` for `x.html` or for `x/`.
        if route.is_none() && !is_folder {
            route = find(&format!("{path}.html"))?;
            if route.is_none() && find(&format!("{path}/index.html"))?.is_some() {
                return Ok(Redirect::temporary(&format!("{requested}/")).into_response());
            }
        }
    }
    let status = if route.is_some() { StatusCode::OK } else { StatusCode::NOT_FOUND };
    let (site, route) = route.unwrap_or((site, Route::NotFound));
    let mut body = Vec::new();
    match site.original_of(route) {
        Some(original) => body = std::fs::read(original).map_err(Diagnostic::io("read", original))?,
        None => site.render(route, &mut body)?,
    }
    Ok(finish(shown, requested, status, &site.path(route), body))
}

fn error_page(shown: &Shown, requested: &str) -> Response {
    let page = "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\"><title>changebook</title><body>";
    finish(shown, requested, StatusCode::INTERNAL_SERVER_ERROR, "error.html", page.into())
}

fn finish(shown: &Shown, requested: &str, status: StatusCode, path: &str, mut body: Vec<u8>) -> Response {
    let mime = mime_guess::from_path(path).first_or_octet_stream();
    if mime.subtype() == "html" {
        let script = format!(
            "<script data-edition=\"{}\" data-base=\"{}\" data-depth=\"{}\">{}</script>",
            shown.edition,
            encode_double_quoted_attribute(shown.base_path()),
            requested.matches('/').count(),
            include_str!("reload.js"),
        );
        body.extend(script.bytes().chain(shown.error.as_ref().map(banner).unwrap_or_default().bytes()));
    }
    let content_type = if mime.type_() == "text" { format!("{mime}; charset=utf-8") } else { mime.to_string() };
    (status, [(header::CONTENT_TYPE, content_type.as_str()), (header::CACHE_CONTROL, "no-store")], body).into_response()
}

/// Styled in place, since the theme may be what is broken.
fn banner(error: &Diagnostic) -> String {
    let place = error.position.as_ref().map_or("The site cannot be built".into(), ToString::to_string);
    format!(
        "<div role=\"alert\" data-preview-error style=\"position:fixed;inset:auto 1rem 1rem;z-index:99;max-height:60vh;overflow:auto;padding:1rem 1.25rem;\
         border-left:4px solid #f87171;border-radius:8px;background:#1f1315;color:#fde8e8;font:14px/1.6 ui-monospace,monospace;white-space:pre-wrap\">\
         <b>{}</b>\n{}\nhelp: {}</div>",
        encode_text(&place),
        encode_text(&error.message),
        encode_text(&error.hint),
    )
}
