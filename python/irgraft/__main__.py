"""`python -m irgraft`, which is the `irgraft` command."""

from irgraft import main

if __name__ == "__main__":
    main()
