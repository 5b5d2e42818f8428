import sys

from openviking_cli.main import main

sys.exit(main())
