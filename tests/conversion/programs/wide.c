// The C half of wide.rs.
struct record { unsigned char first; unsigned __int128 wide; unsigned char last; };

unsigned __int128 sum_record(const struct record *record) { return record->first + record->wide + record->last; }
