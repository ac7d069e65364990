//! One file of a table.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::data_type::{BoolType, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::parser::parse_message_type;
use serde_json::Value;

use super::tables::{Cell, ColumnType, Row, TableSchema};
use crate::Error;
use crate::checkpoint::publish;

/// Rows are held in memory only until there are this many, or this much text.
const MAX_GROUP_ROWS: usize = 20_000;
const MAX_GROUP_BYTES: usize = 16 << 20;

/// The format of an export's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Apache Parquet, compressed with Snappy.
    Parquet,
    /// A JSON object on each line.
    JsonLines,
}

impl Format {
    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Parquet => "parquet",
            Self::JsonLines => "jsonl",
        }
    }
}

pub struct Part {
    path: PathBuf,
    /// The temporary path at which it is written.
    draft: PathBuf,
    file: File,
    table: &'static TableSchema,
    parquet: Option<SerializedFileWriter<File>>,
    group: Vec<Row>,
    group_bytes: usize,
    rows: u64,
}

impl Part {
    pub fn create(
        path: PathBuf,
        draft: PathBuf,
        table: &'static TableSchema,
        format: Format,
    ) -> Result<Self, Error> {
        let open = || {
            let file = File::create(&draft)?;
            let parquet = if format == Format::Parquet {
                Some(parquet_writer(file.try_clone()?, table)?)
            } else {
                None
            };
            Ok((file, parquet))
        };
        let (file, parquet) = open().map_err(Error::in_file(&draft))?;
        Ok(Self { path, draft, file, table, parquet, group: Vec::new(), group_bytes: 0, rows: 0 })
    }

    pub fn rows(&self) -> u64 {
        self.rows
    }

    pub fn push(&mut self, row: Row) -> Result<(), Error> {
        self.rows += 1;
        self.group_bytes += row
            .iter()
            .map(|cell| if let Cell::Text(text) = cell { text.len() } else { 0 })
            .sum::<usize>();
        self.group.push(row);
        if self.group.len() >= MAX_GROUP_ROWS || self.group_bytes >= MAX_GROUP_BYTES {
            self.flush().map_err(Error::in_file(&self.draft))?;
        }
        Ok(())
    }

    pub fn publish(mut self) -> Result<(), Error> {
        let mut finish = || {
            self.flush()?;
            self.parquet.take().map(SerializedFileWriter::close).transpose()?;
            publish(&self.file, &self.draft, &self.path)
        };
        finish().map_err(Error::in_file(&self.path))
    }

    fn flush(&mut self) -> io::Result<()> {
        let group = std::mem::take(&mut self.group);
        self.group_bytes = 0;
        match &mut self.parquet {
            _ if group.is_empty() => Ok(()),
            Some(writer) => Ok(write_group(writer, self.table, &group)?),
            None => write_lines(BufWriter::new(&self.file), self.table, group),
        }
    }
}

impl Drop for Part {
    fn drop(&mut self) {
        // There is none once it is published, and the next run deletes one that is left.
        let _ = fs::remove_file(&self.draft);
    }
}

fn write_lines(mut file: impl Write, table: &TableSchema, rows: Vec<Row>) -> io::Result<()> {
    let json = |cell| match cell {
        Cell::Null => Value::Null,
        Cell::Text(text) => text.into(),
        Cell::Integer(number) => number.into(),
        Cell::Real(number) => number.into(),
        Cell::Flag(flag) => flag.into(),
        Cell::Time(time) => time.to_string().into(),
    };
    for row in rows {
        let fields =
            table.columns.iter().zip(row).map(|((name, _), cell)| (name.to_string(), json(cell)));
        writeln!(file, "{}", Value::Object(fields.collect()))?;
    }
    file.flush()
}

fn parquet_writer(
    file: File,
    table: &TableSchema,
) -> Result<SerializedFileWriter<File>, ParquetError> {
    let column = |(name, kind): &(&str, ColumnType)| match kind {
        ColumnType::Text => format!("optional binary {name} (STRING);"),
        ColumnType::Integer => format!("optional int64 {name};"),
        ColumnType::Real => format!("optional double {name};"),
        ColumnType::Flag => format!("optional boolean {name};"),
        ColumnType::Time => format!("optional int64 {name} (TIMESTAMP(MICROS, true));"),
    };
    let schema = format!(
        "message {} {{ {} }}",
        table.name,
        table.columns.iter().map(column).collect::<String>()
    );
    let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
    SerializedFileWriter::new(file, Arc::new(parse_message_type(&schema)?), Arc::new(properties))
}

fn write_group(
    writer: &mut SerializedFileWriter<File>,
    table: &TableSchema,
    rows: &[Row],
) -> Result<(), ParquetError> {
    let mut group = writer.next_row_group()?;
    for (index, (_, kind)) in table.columns.iter().enumerate() {
        let Some(column) = group.next_column()? else { break };
        let cells = rows.iter().map(|row| &row[index]);
        match kind {
            ColumnType::Text => {
                write_column::<ByteArrayType>(column, cells.map(|cell| cell.text().map(Into::into)))
            }
            ColumnType::Integer | ColumnType::Time => {
                write_column::<Int64Type>(column, cells.map(Cell::integer))
            }
            ColumnType::Real => write_column::<DoubleType>(column, cells.map(Cell::real)),
            ColumnType::Flag => write_column::<BoolType>(column, cells.map(Cell::flag)),
        }?;
    }
    group.close().map(drop)
}

fn write_column<T: DataType>(
    mut column: SerializedColumnWriter,
    cells: impl Iterator<Item = Option<T::T>>,
) -> Result<(), ParquetError> {
    let mut is_present = Vec::new();
    let values: Vec<_> =
        cells.inspect(|cell| is_present.push(i16::from(cell.is_some()))).flatten().collect();
    column.typed::<T>().write_batch(&values, Some(&is_present), None)?;
    column.close()
}
