//! A `serve` or `build --watch` that runs beside a test. Tests wait for an outcome, and time nothing.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::harness::Project;

pub struct Running {
    pub child: Child,
    /// Empty for `build --watch`.
    pub url: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Running {
    pub fn start(project: &Project, arguments: &str) -> Self {
        let log = fs::File::create(project.path("../log")).unwrap();
        let mut child = project.command(arguments).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut line = String::new();
        if arguments.starts_with("serve") {
            BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        }
        Self { child, url: line.split(' ').nth(2).unwrap_or_default().to_owned() }
    }

    pub fn get(&self, path: &str) -> Response {
        let mut stream = TcpStream::connect(self.url.split('/').nth(2).unwrap()).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let end = bytes.windows(4).position(|four| four == b"\r\n\r\n").unwrap();
        let head = String::from_utf8_lossy(&bytes[..end]).into_owned();
        Response { status: head[9..12].parse().unwrap(), head, body: bytes[end + 4..].into() }
    }

    pub fn text(&self, path: &str) -> String {
        String::from_utf8_lossy(&self.get(path).body).into_owned()
    }

    #[track_caller]
    pub fn shows(&self, path: &str, part: &str) {
        eventually(|| self.text(path).contains(part), &format!("{path} shows {part}"));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool, what: &str) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(30), "never true: {what}");
        std::thread::sleep(Duration::from_millis(3));
    }
}
