//! Finds the fields of a header. A header may also be prose, so it is not parsed as strict YAML.

use crate::plan::command::QUOTES;

/// The key above each file of changes, whose lines follow as a list of JSON strings.
pub const CHANGES: &str = "kit_changes";
const MAX_FIELDS: usize = 20_000;

/// `key: value`, or a line of a file of changes, which has no key.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub line: u32,
    /// The key that it stands under, or nothing. Both are in lower case.
    pub parent: String,
    pub key: String,
    pub value: String,
}

#[derive(Default)]
pub struct Scanner {
    pub fields: Vec<Field>,
    /// The keys that are open, each with its indentation.
    parents: Vec<(usize, String)>,
}

impl Scanner {
    pub fn read(&mut self, line: u32, indent: usize, text: &str) -> Result<(), String> {
        // A block comment's lines may begin with a star.
        let starless = text.trim_start_matches('*');
        let (indent, text) =
            (indent + starless.len() - starless.trim_start().len(), starless.trim());
        if text.is_empty() || text.starts_with('#') {
            return Ok(());
        }
        let item = text.strip_prefix("- ");
        // A list's items may have the same indentation as its key.
        let is_closed = |open: usize| open > indent || (open == indent && item.is_none());
        while self.parents.pop_if(|parent| is_closed(parent.0)).is_some() {}
        match item {
            _ if self.parent() == "|" => Ok(()),
            Some(item) if self.parent().starts_with(CHANGES) => {
                let problem = |_| format!("each line of {CHANGES} is in double quotes");
                let code: String = serde_json::from_str(item).map_err(problem)?;
                self.add(line, "", &code.replace(['\n', '\r'], " "))
            }
            _ => self.read_entries(line, indent, item.unwrap_or(text)),
        }
    }

    fn read_entries(&mut self, line: u32, indent: usize, text: &str) -> Result<(), String> {
        let (mut rest, open) = (text.split(" #").next().unwrap_or_default(), self.parents.len());
        while !rest.is_empty() {
            // 1,000 must not pass for 1.
            let is_end = |&(at, mark): &(usize, &str)| {
                mark != "," || !rest[at + 1..].starts_with(char::is_numeric)
            };
            let end = rest.match_indices([',', '{', '}']).find(is_end);
            let (at, mark) = end.unwrap_or((rest.len(), ""));
            let assigned =
                || rest[..at].split_once('=').filter(|pair| pair.1.trim().parse::<f64>().is_ok());
            if let Some((key, value)) = rest[..at].split_once([':', '：']).or_else(assigned) {
                let (key, value) = (bare(key).to_lowercase(), bare(value));
                self.add(line, &key, value)?;
                if value.is_empty() && matches!(mark, "" | "{") {
                    self.parents.push((indent, key));
                } else if value.len() <= 2 && value.starts_with(['|', '>']) {
                    self.parents.push((indent, "|".to_owned()));
                }
            }
            if mark == "}" && self.parents.len() > open {
                self.parents.pop();
            }
            rest = &rest[at + mark.len()..];
        }
        Ok(())
    }

    fn parent(&self) -> &str {
        self.parents.last().map_or("", |parent| &parent.1)
    }

    fn add(&mut self, line: u32, key: &str, value: &str) -> Result<(), String> {
        if self.fields.len() == MAX_FIELDS || line as usize > MAX_FIELDS {
            return Err(format!("a header has at most {MAX_FIELDS} fields, in as many lines"));
        }
        // A key may be long, and each field under it has a copy.
        let parent = self.parent().chars().take(64).collect();
        self.fields.push(Field { line, parent, key: key.to_owned(), value: value.to_owned() });
        Ok(())
    }
}

/// A key or a value without its quotes.
pub fn bare(text: &str) -> &str {
    text.trim().trim_matches(QUOTES).trim_matches('\'')
}
