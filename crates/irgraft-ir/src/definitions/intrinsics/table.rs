//! Binary search in a table of text rows.

/// Returns the rows of `table` whose first word is `key`. The rows must be sorted by their first word.
pub(super) fn find_rows(table: &'static str, key: &[u8]) -> impl Iterator<Item = &'static str> + Clone {
    let has_key = move |row: &&str| row.split(' ').next().is_some_and(|word| word.as_bytes() == key);
    skip_smaller_rows(table, key).lines().take_while(has_key)
}

/// Returns `table` from the first row whose first word is not less than `key`.
pub(super) fn skip_smaller_rows(table: &'static str, key: &[u8]) -> &'static str {
    let bytes = table.as_bytes();
    let key_at = |start: usize| bytes[start..].split(|&byte| byte == b' ').next().unwrap_or_default();
    // Both bounds are always at the start of a row. Rows before `low` have smaller keys, and none from `high` on has.
    let (mut low, mut high) = (0, bytes.len());
    while low < high {
        let middle = low.midpoint(high);
        let start = bytes[low..middle].iter().rposition(|&byte| byte == b'\n').map_or(low, |end| low + end + 1);
        if key_at(start) < key {
            low = bytes[middle..high].iter().position(|&byte| byte == b'\n').map_or(high, |end| middle + end + 1);
        } else {
            high = start;
        }
    }
    &table[low..]
}
