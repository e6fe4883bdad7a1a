// Compiled twice, with different definitions of `total` and `add`.
int total = 1;

int add(int amount, int (*callback)(void)) { return (total += amount) + (callback ? callback() : 0); }
