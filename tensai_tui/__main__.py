import sys

from tensai_tui.cli import main

sys.exit(main())
