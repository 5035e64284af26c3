"""`python -m emerald_client` is `emerald`."""

from emerald_client.cli import main

if __name__ == "__main__":
    main()
