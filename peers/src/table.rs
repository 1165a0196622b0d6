//! Markdown or CSV, printed a row at a time so that a long run shows its progress.

/// Each cell with its column's heading. No cell holds a comma or a bar.
pub type Row = Vec<(&'static str, String)>;

pub struct Table {
    csv: bool,
    has_headings: bool,
}

impl Table {
    pub fn new(csv: bool) -> Self {
        Self { csv, has_headings: false }
    }

    pub fn print(&mut self, row: &Row) {
        let (headings, cells): (Vec<&str>, Vec<&str>) =
            row.iter().map(|(heading, cell)| (*heading, cell.as_str())).unzip();
        if !self.has_headings {
            self.has_headings = true;
            self.print_line(&headings);
            if !self.csv {
                println!("{}|", "|---".repeat(headings.len()));
            }
        }
        self.print_line(&cells);
    }

    fn print_line(&self, cells: &[&str]) {
        if self.csv {
            println!("{}", cells.join(","));
        } else {
            println!("| {} |", cells.join(" | "));
        }
    }
}
