//! libpq's URL syntax. Unlike a web URL, it may list hosts, and `+` and `#` are plain characters.

use percent_encoding::percent_decode_str;

use crate::{Error, Result};

/// The URL's parameters by name. A later one replaces an earlier one.
pub fn parse(url: &str) -> Result<Vec<(String, String)>> {
    let rest = (url.strip_prefix("postgres://").or_else(|| url.strip_prefix("postgresql://")))
        .ok_or_else(|| Error("it must start with postgres://".into()))?;
    let (credentials, rest) =
        rest.split_once('@').filter(|(before, _)| !before.contains('/')).unwrap_or(("", rest));
    let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
    let (location, query) = rest.split_once('?').unwrap_or((rest, ""));
    // The text before this `@` is probably part of the password, and errors would show it as a
    // host.
    if location.contains('@') {
        return Err(Error("percent-encode any / or @ in its user, password and database".into()));
    }
    let (servers, database) = location.split_once('/').unwrap_or((location, ""));
    let (hosts, ports): (Vec<_>, Vec<_>) =
        servers.split(',').map(host_and_port).collect::<Result<_>>()?;

    let parts = [
        ("user", user),
        ("password", password),
        ("host", &hosts.join(",")),
        ("port", &ports.join(",")),
        ("dbname", database),
    ];
    let parts = parts.into_iter().filter(|(_, value)| !value.is_empty()).map(Ok);
    let pairs = parts.chain(query.split_terminator('&').map(name_and_value));
    pairs.map(|pair| pair.and_then(|(name, value)| Ok((decode(name)?, decode(value)?)))).collect()
}

fn host_and_port(server: &str) -> Result<(&str, &str)> {
    let Some(bracketed) = server.strip_prefix('[') else {
        return Ok(server.split_once(':').unwrap_or((server, "")));
    };
    (bracketed.split_once("]:").or_else(|| Some((bracketed.strip_suffix(']')?, ""))))
        .filter(|(address, _)| !address.is_empty())
        .ok_or_else(|| Error("an IPv6 host is written as [ADDRESS] or [ADDRESS]:PORT".into()))
}

fn name_and_value(pair: &str) -> Result<(&str, &str)> {
    pair.split_once('=').filter(|(_, value)| !value.contains('=')).ok_or_else(|| {
        Error("each parameter is NAME=VALUE; percent-encode any = or & in a value".into())
    })
}

fn decode(text: &str) -> Result<String> {
    // The library would pass a stray % through.
    let is_escape = |rest: &str| rest.bytes().take(2).filter(u8::is_ascii_hexdigit).count() == 2;
    if !text.split('%').skip(1).all(is_escape) {
        return Err(Error("a % must begin an escape; write a percent sign as %25".into()));
    }
    let decoded = percent_decode_str(text.trim_matches(' '))
        .decode_utf8()
        .ok()
        .filter(|text| !text.contains('\0'));
    decoded.map(Into::into).ok_or_else(|| Error("its escapes must be UTF-8 with no %00".into()))
}
