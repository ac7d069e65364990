//! The password file, with lines of `host:port:database:user:password`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Like libpq, it ignores a file that other users may read.
pub fn read(path: &Path) -> Option<String> {
    let is_private = fs::metadata(path).ok()?.permissions().mode() & 0o077 == 0;
    is_private.then(|| fs::read(path).ok())?.map(|bytes| String::from_utf8_lossy(&bytes).into())
}

/// The password on the first line that matches.
pub fn find(text: &str, wanted: [&str; 4]) -> Option<String> {
    text.lines().filter(|line| !line.starts_with('#')).find_map(|mut line| {
        for value in wanted {
            line = line.strip_prefix("*:").or_else(|| {
                let (field, rest) = first_field(line);
                rest.filter(|_| field == value)
            })?;
        }
        Some(first_field(line).0)
    })
}

/// The text before the first colon that is not escaped, and what follows that colon.
fn first_field(line: &str) -> (String, Option<&str>) {
    let (mut field, mut chars) = (String::new(), line.chars());
    while let Some(char) = chars.next() {
        match char {
            ':' => return (field, Some(chars.as_str())),
            '\\' => field.push(chars.next().unwrap_or('\\')),
            _ => field.push(char),
        }
    }
    (field, None)
}
