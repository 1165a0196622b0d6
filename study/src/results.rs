//! The report's figures, as they pass from `measure` to `render` in a CSV file.

use std::path::Path;

use serde::{Deserialize, Serialize};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const FILE: &str = "results.csv";

/// One figure. For a timing, `value` is in cycles.
#[derive(Serialize, Deserialize)]
pub struct Cell {
    pub table: String,
    pub row: String,
    pub column: String,
    pub value: f64,
    pub nanoseconds: Option<f64>,
    /// The interquartile range of a timing's rounds, over their median.
    pub spread: Option<f64>,
}

#[derive(Default)]
pub struct Results(pub Vec<Cell>);

impl Results {
    pub fn read(directory: &Path) -> Result<Self> {
        let cells = csv::Reader::from_path(directory.join(FILE))?.into_deserialize();
        Ok(Self(cells.collect::<csv::Result<_>>()?))
    }

    pub fn write(&self, directory: &Path) -> Result {
        let mut writer = csv::Writer::from_path(directory.join(FILE))?;
        self.0.iter().try_for_each(|cell| writer.serialize(cell))?;
        Ok(writer.flush()?)
    }

    pub fn push(&mut self, table: &str, row: &str, column: &str, value: f64) {
        let (table, row, column) = (table.into(), row.into(), column.into());
        self.0.push(Cell { table, row, column, value, nanoseconds: None, spread: None });
    }

    pub fn get(&self, table: &str, row: &str, column: &str) -> Option<f64> {
        let wanted = |cell: &&Cell| cell.table == table && cell.row == row && cell.column == column;
        self.0.iter().find(wanted).map(|cell| cell.value)
    }

    pub fn rows(&self, table: &str) -> Vec<&str> {
        self.names(table, |cell| &cell.row)
    }

    pub fn columns(&self, table: &str) -> Vec<&str> {
        self.names(table, |cell| &cell.column)
    }

    /// The rows that have a figure in `column`, with it.
    pub fn column(&self, table: &str, column: &str) -> Vec<(&str, f64)> {
        let figure = |row| Some((row, self.get(table, row, column)?));
        self.rows(table).into_iter().filter_map(figure).collect()
    }

    /// In the order of first appearance.
    fn names(&self, table: &str, name: fn(&Cell) -> &str) -> Vec<&str> {
        let mut names = Vec::new();
        for name in self.0.iter().filter(|cell| cell.table == table).map(name) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }
}
