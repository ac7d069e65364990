//! The page, which is built into the program.

use http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use http::{HeaderValue, StatusCode};
use http_body_util::Full;
use include_dir::{Dir, include_dir};
use prost::bytes::Bytes;
use tonic::body::Body;

use super::{Request, Response};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

/// Only the page's own files may run in it, and no other site may frame it.
const POLICY: &str = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'";

const NOT_FOUND: (&str, &[u8]) = ("text/plain; charset=utf-8", b"There is no such page.\n");

pub fn serve(request: &Request) -> Response {
    let found = match request.uri().path().trim_start_matches('/') {
        "" => find("index.html"),
        name => find(name),
    };
    let (kind, bytes) = found.unwrap_or(NOT_FOUND);
    let mut response = Response::new(Body::new(Full::new(Bytes::from_static(bytes))));
    *response.status_mut() = if found.is_some() { StatusCode::OK } else { StatusCode::NOT_FOUND };
    let headers = [
        (CONTENT_TYPE, kind),
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-cache"),
    ];
    for (name, value) in headers {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A file's content type and bytes. Other types of file, and hidden files, are only for tools.
fn find(name: &str) -> Option<(&'static str, &'static [u8])> {
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    // The lookup would ignore the empty and `.` parts of a path.
    let is_plain = name.split('/').all(|part| !part.is_empty() && !part.starts_with('.'));
    Some((kind, FILES.get_file(name).filter(|_| is_plain)?.contents()))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::find;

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
        for name in names {
            assert_eq!(find(&name).is_some(), !name.ends_with(".d.ts"), "{name}");
        }
    }

    #[test]
    fn a_file_has_only_one_path() {
        for name in ["boards", "app.js/", "boards//data.js", "boards/./data.js", "../web/app.js"] {
            assert!(find(name).is_none(), "{name}");
        }
    }
}
