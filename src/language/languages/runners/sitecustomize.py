"""Python imports this as it starts, in place of the system's module of that name.

Debian keeps that one in /etc, which a solution may not read. On Ubuntu it installs a
crash reporter, which makes each crash slow.
"""

import os
import sys

FOLDER = os.path.dirname(__file__)
sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != FOLDER]

# Some systems' own modules add the folders of their packages, so it is still tried.
this_module = sys.modules.pop("sitecustomize")
try:
    __import__("sitecustomize")
except (ImportError, OSError):
    sys.modules["sitecustomize"] = this_module
sys.excepthook = sys.__excepthook__
