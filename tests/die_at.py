"""Runs `ov`, and kills its own process before or after the first call of one function.

Usage: die_at.py before|after MODULE:FUNCTION ARGUMENT...
"""

import importlib
import os
import signal
import sys

from openviking_cli.main import main

moment, target, *arguments = sys.argv[1:]
module_name, name = target.split(":")
module = importlib.import_module(f"openviking.{module_name}")
original = getattr(module, name)


def fatal(*args, **kwargs):
    if moment == "after":
        original(*args, **kwargs)
    os.kill(os.getpid(), signal.SIGKILL)


setattr(module, name, fatal)
sys.exit(main(arguments))
