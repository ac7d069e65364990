//! Where the operations of `--trace` go.

use std::cell::RefCell;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::failure::{Failure, Result};
use crate::output::Output;
use crate::render::text::Text;

/// With `--json` the trace is held in memory, where it takes many times its size as text.
const MAX_JSON_BYTES: usize = 32_000_000;

pub struct Trace {
    sink: RefCell<Sink>,
    failure: RefCell<Option<Failure>>,
}

enum Sink {
    File(PathBuf, BufWriter<File>),
    StandardOutput(Output),
    Memory { operations: Vec<Value>, bytes: usize },
}

impl Trace {
    pub fn new(file: Option<&Path>, output: &Output) -> Result<Self> {
        let sink = match file {
            Some(path) => {
                let file = File::create(path).map_err(Failure::cannot("write", path))?;
                Sink::File(path.to_owned(), BufWriter::new(file))
            }
            None if output.is_json() => Sink::Memory { operations: Vec::new(), bytes: 0 },
            None => Sink::StandardOutput(Output::new(true)),
        };
        Ok(Self { sink: RefCell::new(sink), failure: RefCell::default() })
    }

    pub fn add(&self, operation: Value) {
        if !self.has_failed() {
            self.failure.replace(self.sink.borrow_mut().add(operation).err());
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.borrow().is_some()
    }

    /// Returns the operations if they were held in memory.
    pub fn finish(&self) -> Result<Option<Value>> {
        self.failure.take().map_or(Ok(()), Err)?;
        match &mut *self.sink.borrow_mut() {
            Sink::File(path, file) => file.flush().map_err(Failure::cannot("write", path))?,
            Sink::StandardOutput(_) => {}
            Sink::Memory { operations, .. } => return Ok(Some(std::mem::take(operations).into())),
        }
        Ok(None)
    }
}

impl Sink {
    fn add(&mut self, operation: Value) -> Result {
        match self {
            Self::File(path, file) => {
                writeln!(file, "{operation}").map_err(Failure::cannot("write", path))
            }
            Self::StandardOutput(output) if output.is_closed() => Ok(()),
            Self::StandardOutput(output) => output.result(&operation, &Text::new()),
            Self::Memory { operations, bytes } => {
                *bytes += operation.to_string().len();
                operations.push(operation);
                if *bytes > MAX_JSON_BYTES {
                    let message = format!(
                        "a trace inside --json has at most {MAX_JSON_BYTES} bytes; \
                         give --trace=FILE"
                    );
                    return Err(Failure::new("TRACE_TOO_LARGE", message));
                }
                Ok(())
            }
        }
    }
}
