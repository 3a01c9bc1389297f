"""The process behind the `podium` command."""

import gc

# Importing the libraries makes many objects and no garbage. Searching them for it, as they come and
# again at the exit, would take a fifth of a short command's time.
GC_THRESHOLD = 200_000


def run() -> None:
    gc.set_threshold(GC_THRESHOLD)
    from podium.cli.main import main

    try:
        main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()
