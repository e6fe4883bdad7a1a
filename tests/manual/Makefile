-include config.mk

# Built each time, since a page may try several compilers.
.PHONY: run
run:
	$(CC) -c main.c util.c
	$(CC) main.o util.o -o app
	./app
