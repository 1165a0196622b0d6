//! Markdown or CSV, printed a row at a time so that a long run shows its progress.

/// Each cell with its column's heading. No cell holds a comma or a bar.
pub type Row = Vec<(&'static str, String)>;

pub struct Table {
    csv: bool,
    pub rows: Vec<Row>,
}

impl Table {
    pub fn new(csv: bool) -> Self {
        Self { csv, rows: Vec::new() }
    }

    pub fn print(&mut self, row: &Row) {
        let (headings, cells): (Vec<&str>, Vec<&str>) =
            row.iter().map(|(heading, cell)| (*heading, cell.as_str())).unzip();
        if self.rows.is_empty() {
            self.print_line(&headings);
            if !self.csv {
                say!("{}|", "|---".repeat(headings.len()));
            }
        }
        self.print_line(&cells);
        self.rows.push(row.clone());
    }

    fn print_line(&self, cells: &[&str]) {
        if self.csv {
            say!("{}", cells.join(","));
        } else {
            say!("| {} |", cells.join(" | "));
        }
    }
}
