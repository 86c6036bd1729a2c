"""`python -m ninefold` is the `ninefold` command."""

import sys

from ninefold._program import installed_launcher, run

if __name__ == "__main__":
    sys.exit(run(installed_launcher(), ["ninefold", *sys.argv[1:]]))
