"""`python -m kktcheck`."""

from kktcheck.cli import main

if __name__ == "__main__":
    main()
