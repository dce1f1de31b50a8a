//! The values of settings, read from text and written as text.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use bimagic_classify::Equivalence;
use bimagic_construct::{Rule, Start};
use bimagic_grid::{BoxShape, Entry, Latin, Partial};
use bimagic_runs::Shard;
use bimagic_search::problems::{NetSymmetry, QuadrantGroup};
use bimagic_verify::Property;
use itertools::Itertools;

use super::pool::Pool;
use crate::formats::{read_ranges, write_first_cells, write_ranges};
use crate::tally::Column;

/// How a setting's value is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// It is on or off.
    Flag,
    /// One word or number.
    Text,
    /// Words with commas between them.
    List,
    /// Integers and ranges, or what a file holds.
    Numbers,
    /// A grid, which may have empty cells.
    Grid,
    /// Latin squares.
    Squares,
}

/// The type of a setting. Its default stands for a setting that was not given.
pub trait Value: Default + PartialEq {
    const FORM: Form = Form::Text;

    fn read(&mut self, _text: &str) -> Result<(), String> {
        Err("it takes a grid".into())
    }

    /// The text of a value that is set.
    fn write(&self) -> Option<String>;

    fn as_grid(&mut self) -> Option<&mut Option<Partial>> {
        None
    }

    fn is_set(&self) -> bool {
        *self != Self::default()
    }
}

fn parsed<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|why: T::Err| why.to_string())
}

fn list<T: FromStr<Err: Display>>(text: &str) -> Result<Vec<T>, String> {
    text.split(',').map(parsed).collect()
}

fn ranges(text: &str) -> Result<Vec<Entry>, String> {
    read_ranges(text).map_err(|why| why.to_string())
}

fn whole<T: FromStr>(text: &str, bits: u32) -> Result<T, String> {
    text.parse().map_err(|_| format!("write a whole number from 0 to 2^{bits} - 1"))
}

fn one_of<T: Copy>(values: &[(&str, T)], text: &str) -> Result<T, String> {
    match values.iter().find(|(name, _)| *name == text) {
        Some(&(_, value)) => Ok(value),
        None => Err(format!("choose from {}", values.iter().map(|it| it.0).join(", "))),
    }
}

fn name_of<T: PartialEq>(values: &[(&str, T)], value: &T) -> Option<String> {
    values.iter().find(|it| it.1 == *value).map(|it| it.0.into())
}

fn time(text: &str) -> Result<Duration, String> {
    let units = [('s', 1.0), ('m', 60.0), ('h', 3600.0), ('d', 86400.0)];
    let split = units.iter().find_map(|&(unit, seconds)| Some((text.strip_suffix(unit)?, seconds)));
    let (number, unit) = split.unwrap_or((text, 1.0));
    match number.parse::<f64>().map(|number| number * unit) {
        Ok(seconds) if seconds > 0.0 && seconds < 1e9 => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("write a positive time below 30 years, such as 90, 2.5m or 12h".into()),
    }
}

macro_rules! values {
    ($text:ident, $it:ident; $($type:ty, $form:ident => $value:expr, $written:expr;)*) => {$(
        impl Value for $type {
            const FORM: Form = Form::$form;

            fn read(&mut self, $text: &str) -> Result<(), String> {
                *self = $value;
                Ok(())
            }

            fn write(&self) -> Option<String> {
                let $it = self;
                Some($written.to_string())
            }
        }
    )*};
}

// Each type with its form, how it is read from `text`, and how `it` is written.
values! { text, it;
    bool, Flag => parsed(text)?, it;
    Option<u32>, Text => Some(whole(text, u32::BITS)?), it.as_ref()?;
    Option<u64>, Text => Some(whole(text, u64::BITS)?), it.as_ref()?;
    Option<usize>, Text => Some(whole(text, usize::BITS)?), it.as_ref()?;
    Option<Entry>, Text =>
        Some(text.parse().map_err(|_| "write an integer of up to 127 bits")?), it.as_ref()?;
    Option<Duration>, Text => Some(time(text)?), it.as_ref()?.as_secs_f64();
    Option<BoxShape>, Text => Some(parsed(text)?), it.as_ref()?;
    Option<NetSymmetry>, Text => Some(parsed(text)?), it.as_ref()?;
    Option<QuadrantGroup>, Text => Some(parsed(text)?), it.as_ref()?;
    Option<Rule>, Text => Some(one_of(Rule::NAMED, text)?), name_of(Rule::NAMED, it.as_ref()?)?;
    Option<Start>, Text => Some(one_of(Start::NAMED, text)?), name_of(Start::NAMED, it.as_ref()?)?;
    Equivalence, Text => parsed(text)?, it;
    Shard, Text => parsed(text)?, it;
    Vec<Property>, List => list(text)?, it.iter().format(",");
    Vec<Column>, List => list(text)?, it.iter().format(",");
    Option<Vec<Entry>>, Numbers => Some(ranges(text)?), write_ranges(it.as_ref()?);
    Option<Pool>, Numbers => match Pool::named(text) {
        None => Some(Pool::Numbers(ranges(text)?)),
        named => named,
    }, match it.as_ref()? {
        Pool::Numbers(numbers) => write_ranges(numbers),
        named => name_of(Pool::NAMED, named)?,
    };
}

impl Value for Option<Partial> {
    const FORM: Form = Form::Grid;

    fn write(&self) -> Option<String> {
        self.as_ref().map(write_first_cells)
    }

    fn as_grid(&mut self) -> Option<&mut Self> {
        Some(self)
    }
}

impl Value for Option<Arc<[Latin]>> {
    const FORM: Form = Form::Squares;

    fn write(&self) -> Option<String> {
        None
    }
}
