// With util.c, the program that the manual's builds make.
int twice(int);

int main(void) { return twice(0); }
