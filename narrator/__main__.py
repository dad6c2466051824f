"""The entry point."""

import gc
import sys


def main() -> None:
    gc.set_threshold(100_000)  # launch makes many lasting objects and no garbage
    try:
        from narrator.cli.main import run

        run()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
