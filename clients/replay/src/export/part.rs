//! One file of a table.

use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::{Compression, ZstdLevel};
use parquet::data_type::{BoolType, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::parser::parse_message_type;
use serde_json::Value;

use super::tables::{Cell, ColumnType, Row, TableSchema};
use crate::storage::Draft;
use crate::{Error, Location};

/// Rows are held in memory only until there are this many, or this much text.
const MAX_GROUP_ROWS: usize = 20_000;
const MAX_GROUP_BYTES: usize = 16 << 20;

/// zstd's own default.
const ZSTD_LEVEL: i32 = 3;

/// The format of an export's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Apache Parquet, compressed with zstd.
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

/// A part in the making. It becomes a file only once there is something to write.
pub struct Part {
    pub table: &'static TableSchema,
    location: Location,
    draft: Option<Draft>,
    /// It writes to memory, which is emptied after each group of rows.
    parquet: Option<SerializedFileWriter<Vec<u8>>>,
    group: Vec<Row>,
    group_bytes: usize,
    rows: u64,
}

impl Part {
    pub fn new(
        location: Location,
        table: &'static TableSchema,
        format: Format,
    ) -> Result<Self, Error> {
        let parquet = (format == Format::Parquet).then(|| parquet_writer(table)).transpose();
        let parquet = parquet.map_err(io::Error::from).map_err(Error::at(&location))?;
        Ok(Self {
            table,
            location,
            draft: None,
            parquet,
            group: Vec::new(),
            group_bytes: 0,
            rows: 0,
        })
    }

    pub fn rows(&self) -> u64 {
        self.rows
    }

    pub async fn extend(&mut self, rows: impl IntoIterator<Item = Row>) -> Result<(), Error> {
        for row in rows {
            self.rows += 1;
            self.group_bytes += row.iter().filter_map(Cell::text).map(str::len).sum::<usize>();
            self.group.push(row);
            if self.group.len() >= MAX_GROUP_ROWS || self.group_bytes >= MAX_GROUP_BYTES {
                self.draft = Some(self.write(false).await?);
            }
        }
        Ok(())
    }

    pub async fn finish(mut self) -> Result<(), Error> {
        self.write(true).await?.finish().await
    }

    async fn write(&mut self, is_last: bool) -> Result<Draft, Error> {
        let bytes = self.encode(is_last).map_err(Error::at(&self.location))?;
        let mut draft = self.draft.take().map_or_else(|| Draft::create(&self.location), Ok)?;
        draft.write(bytes).await?;
        Ok(draft)
    }

    fn encode(&mut self, is_last: bool) -> io::Result<Vec<u8>> {
        let group = std::mem::take(&mut self.group);
        self.group_bytes = 0;
        let Some(writer) = &mut self.parquet else { return json_lines(self.table, group) };
        if !group.is_empty() {
            write_group(writer, self.table, &group)?;
        }
        if is_last {
            writer.finish()?;
        }
        writer.flush()?;
        // The writer counts its offsets itself, so its bytes may be taken away.
        Ok(std::mem::take(writer.inner_mut()))
    }
}

fn json_lines(table: &TableSchema, rows: Vec<Row>) -> io::Result<Vec<u8>> {
    let json = |cell| match cell {
        Cell::Null => Value::Null,
        Cell::Text(text) => text.into(),
        Cell::Integer(number) => number.into(),
        Cell::Real(number) => number.into(),
        Cell::Flag(flag) => flag.into(),
        Cell::Time(time) => time.to_string().into(),
    };
    let mut lines = Vec::new();
    for row in rows {
        let fields =
            table.columns.iter().zip(row).map(|((name, _), cell)| (name.to_string(), json(cell)));
        writeln!(lines, "{}", Value::Object(fields.collect()))?;
    }
    Ok(lines)
}

fn parquet_writer(table: &TableSchema) -> Result<SerializedFileWriter<Vec<u8>>, ParquetError> {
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
    let zstd = Compression::ZSTD(ZstdLevel::try_new(ZSTD_LEVEL)?);
    let properties = WriterProperties::builder().set_compression(zstd).build();
    SerializedFileWriter::new(
        Vec::new(),
        Arc::new(parse_message_type(&schema)?),
        Arc::new(properties),
    )
}

fn write_group(
    writer: &mut SerializedFileWriter<Vec<u8>>,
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
