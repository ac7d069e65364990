//! The page, which is built into the program.

use http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use http::{HeaderValue, StatusCode};
use http_body_util::Full;
use prost::bytes::Bytes;
use tonic::body::Body;

use super::{Request, Response};

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../web/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "address.js",
    "analysis.js",
    "api.js",
    "app.js",
    "boards/blokus.js",
    "boards/index.js",
    "boards/pieces.js",
    "boards/shogi.js",
    "boards/skills.js",
    "boards/text.js",
    "charts.js",
    "controls.js",
    "dom.js",
    "follow.js",
    "games.js",
    "grid.js",
    "icon.svg",
    "importer.js",
    "index.html",
    "lobby.js",
    "moves.js",
    "new-match.js",
    "plans.js",
    "record.js",
    "seats.js",
    "session.js",
    "style.css",
    "table.js",
];

/// Nothing but its own files runs in it, and no other site may frame it.
const POLICY: &str = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'";

pub fn serve(request: &Request) -> Response {
    let name = match request.uri().path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let found = FILES.iter().find(|file| file.0 == name);
    let (name, text) = found.unwrap_or(&("", "There is no such page.\n"));
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    let mut response = Response::new(Body::new(Full::new(Bytes::from_static(text.as_bytes()))));
    *response.status_mut() = if found.is_some() { StatusCode::OK } else { StatusCode::NOT_FOUND };
    let headers = [
        (CONTENT_TYPE, kind),
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-cache"),
    ];
    response.headers_mut().extend(headers.map(|(name, it)| (name, HeaderValue::from_static(it))));
    response
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::FILES;

    #[test]
    fn every_file_of_the_page_is_built_in() {
        let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
        let (mut paths, mut names) = (vec![web.clone()], Vec::new());
        while let Some(path) = paths.pop() {
            match path.read_dir() {
                Ok(entries) => paths.extend(entries.map(|entry| entry.unwrap().path())),
                Err(_) => names.push(path.strip_prefix(&web).unwrap().display().to_string()),
            }
        }
        names.retain(|name| !name.ends_with(".d.ts"));
        names.sort();
        assert_eq!(names, FILES.iter().map(|file| file.0).collect::<Vec<_>>());
    }
}
