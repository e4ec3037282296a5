"""Where the bundled app starts, and each of its worker processes too."""

import multiprocessing

if __name__ == "__main__":
    multiprocessing.freeze_support()  # a worker turns off here, before the command line is read

    from ui.cli import main

    main()
