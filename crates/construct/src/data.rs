//! Reading the data files of published matrices and squares.

/// The lines that are neither blank nor comments.
pub fn data_lines(file: &'static str) -> Vec<&'static str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect()
}

/// The numbers on such a line.
pub fn data_numbers(line: &str) -> Vec<usize> {
    let number = |word: &str| word.parse().expect("the tests read every data file");
    line.split_whitespace().map(number).collect()
}
