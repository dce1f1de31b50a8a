//! Findings for a person.

use std::fmt;

/// A headline, and some texts under labels. It displays with the labels in a margin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// The verdict, on one line.
    pub headline: String,
    /// Each label with its text, which may have several lines.
    pub items: Vec<(&'static str, String)>,
    label_width: usize,
}

impl Summary {
    pub(crate) fn new(headline: String, label_width: usize) -> Self {
        Self { headline, items: Vec::new(), label_width }
    }

    /// Adds an item, unless its text is empty.
    pub(crate) fn push(&mut self, label: &'static str, text: impl fmt::Display) {
        let text = text.to_string();
        if !text.is_empty() {
            self.items.push((label, text));
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline)?;
        for (label, text) in &self.items {
            for (index, line) in text.lines().enumerate() {
                let label = if index == 0 { label } else { "" };
                writeln!(f)?;
                if !line.is_empty() {
                    write!(f, "  {label:width$} {line}", width = self.label_width)?;
                }
            }
        }
        Ok(())
    }
}
