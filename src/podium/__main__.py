"""The process behind the `podium` command."""

import gc


def run() -> None:
    # Importing the libraries makes many objects and no garbage. Searching them for it, as they come and
    # again at the exit, would take a fifth of a short command's time.
    gc.set_threshold(200_000)
    from podium.cli.main import main

    try:
        main()
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()
