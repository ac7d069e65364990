//! Tells a path from a URL, so that a mistyped URL never becomes a local folder.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::sync::Arc;

use object_store::ObjectStore;
use object_store::aws::{AmazonS3Builder, AmazonS3ConfigKey};
use object_store::azure::MicrosoftAzureBuilder;
use object_store::gcp::GoogleCloudStorageBuilder;
use object_store::path::Path as Key;

use super::{Location, Object, Place};
use crate::{Error, tls};

const SCHEMES: [&str; 4] = ["s3", "gs", "az", "file"];
const FORMS: &str = "give a local path, or s3://BUCKET/PATH, gs://BUCKET/PATH, az://CONTAINER/PATH \
    or file:///PATH; a local path that looks like a URL must begin with ./";

impl Location {
    /// Reads a path or a URL. A store's credentials and endpoint come from the environment
    /// variables of `object_store`. Nothing is read or created yet.
    ///
    /// # Errors
    ///
    /// `INVALID_LOCATION`, if the scheme is unknown, the URL is malformed, or the store's settings
    /// are wrong. The message never quotes the URL, which might hold credentials.
    pub fn parse(text: impl AsRef<OsStr>) -> Result<Self, Error> {
        let text = text.as_ref();
        let parsed = match split_scheme(&text.to_string_lossy()) {
            None if text.is_empty() => Err("the path is empty".to_owned()),
            None => return Ok(PathBuf::from(text).into()),
            Some((scheme, _)) if scheme == "file" => file_path(&text.to_string_lossy()),
            Some((scheme, rest)) => match bucket_and_key(&scheme, rest) {
                Ok((bucket, key)) => return in_bucket(&scheme, bucket, key),
                Err(problem) => Err(problem),
            },
        };
        parsed.map(Self::from).map_err(|problem| Error::Location(format!("{problem}; {FORMS}")))
    }
}

/// Gives `None` for a path. A name such as `backup-12:30` is one.
fn split_scheme(text: &str) -> Option<(String, &str)> {
    let (scheme, rest) = text.split_once(':').filter(|(scheme, _)| !scheme.contains('/'))?;
    let scheme = scheme.to_ascii_lowercase();
    let is_drive = cfg!(windows) && scheme.len() == 1;
    let is_url = rest.starts_with(['/', '\\']) || SCHEMES.contains(&scheme.as_str());
    (is_url && !is_drive).then_some((scheme, rest))
}

fn file_path(url: &str) -> Result<PathBuf, String> {
    let is_plain = url.contains("://") && !url.contains(['?', '#']);
    let path = reqwest::Url::parse(url).ok().and_then(|url| url.to_file_path().ok());
    path.filter(|_| is_plain).ok_or_else(|| "a file URL needs an absolute path".to_owned())
}

/// The key is taken as it is written, as the stores' own commands take it.
fn bucket_and_key<'a>(scheme: &str, rest: &'a str) -> Result<(&'a str, Key), String> {
    if !SCHEMES.contains(&scheme) {
        return Err(format!("the scheme {scheme:?} is unknown"));
    }
    let rest = rest.strip_prefix("//").ok_or(format!("two slashes must follow \"{scheme}:\""))?;
    let (bucket, key) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    if bucket.is_empty() {
        return Err("the URL names no bucket".to_owned());
    }
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    if !bucket.chars().all(is_plain) || key.contains(['?', '#']) {
        let problem = "the URL may hold only a bucket and a path, since the endpoint and the \
            credentials come from the environment";
        return Err(problem.to_owned());
    }
    let key = Key::parse(key).map_err(|_| "a part of the URL's path is empty, . or ..")?;
    Ok((bucket, key))
}

fn in_bucket(scheme: &str, bucket: &str, key: Key) -> Result<Location, Error> {
    fn shared(store: impl ObjectStore) -> Arc<dyn ObjectStore> {
        Arc::new(store)
    }
    tls::choose_provider();
    let store = match scheme {
        "s3" => with_endpoint_checked(AmazonS3Builder::from_env())?
            .with_bucket_name(bucket)
            .build()
            .map(shared),
        "gs" => GoogleCloudStorageBuilder::from_env().with_bucket_name(bucket).build().map(shared),
        _ => MicrosoftAzureBuilder::from_env().with_container_name(bucket).build().map(shared),
    };
    let bucket_url = format!("{scheme}://{bucket}");
    let store = store.map_err(|error| Error::Location(format!("{bucket_url}: {error}")))?;
    Ok(Location(Place::Bucket(Object { store, bucket_url, key })))
}

/// An endpoint that is written with `http://` needs no second setting to allow that.
fn with_endpoint_checked(builder: AmazonS3Builder) -> Result<AmazonS3Builder, Error> {
    let keys = [AmazonS3ConfigKey::S3Endpoint, AmazonS3ConfigKey::Endpoint];
    let Some(endpoint) = keys.iter().find_map(|key| builder.get_config_value(key)) else {
        return Ok(builder);
    };
    let url = reqwest::Url::parse(&endpoint).ok().filter(|url| !url.authority().contains('@'));
    match url.as_ref().map(reqwest::Url::scheme) {
        Some("http") => Ok(builder.with_allow_http(true)),
        Some("https") => Ok(builder),
        _ => Err(Error::Location(
            "AWS_ENDPOINT must begin with https:// or http://, and hold no credentials".to_owned(),
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_a_path_even_with_a_colon() {
        for path in ["out", "/var/out", "backup-12:30", "./s3://bucket", "a/b://c"] {
            assert_eq!(Location::parse(path).unwrap().to_string(), path);
        }
        assert_eq!(Location::parse("FILE:///a%20b").unwrap().to_string(), "/a b");
    }

    #[test]
    fn an_endpoint_has_a_scheme_and_no_credentials() {
        let check = |url| with_endpoint_checked(AmazonS3Builder::new().with_endpoint(url)).is_ok();
        assert!(check("http://127.0.0.1:9") && check("https://127.0.0.1"));
        assert!(!check("127.0.0.1:9") && !check("localhost:9") && !check("http://a:b@127.0.0.1"));
    }

    #[test]
    fn a_scheme_has_any_case_and_a_key_is_taken_as_written() {
        let (scheme, rest) = split_scheme("S3://my.bucket/a%20b/c/").unwrap();
        let (bucket, key) = bucket_and_key(&scheme, rest).unwrap();
        assert_eq!((&*scheme, bucket, key.as_ref()), ("s3", "my.bucket", "a%20b/c"));
        assert_eq!(bucket_and_key("gs", "//bucket").unwrap().1, Key::default());
    }
}
