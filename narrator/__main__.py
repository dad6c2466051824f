"""The entry point. Launch makes many lasting objects and no garbage, so collection can wait."""

import gc

gc.set_threshold(100_000)

from narrator.cli.main import main  # noqa: E402

if __name__ == "__main__":
    main()
