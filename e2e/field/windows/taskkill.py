#!C:\Python312\python.exe -I
"""A stand-in for `taskkill /pid PID /T /F`, since Wine 8's has no /T. It finds a tree by parents' ids, from a live root."""

import ctypes
import os
import signal
import sys
from ctypes import wintypes

SNAPSHOT_OF_PROCESSES = 2
NOT_FOUND = 128


class ProcessEntry(ctypes.Structure):
    _fields_ = [
        ("size", wintypes.DWORD),
        ("usage", wintypes.DWORD),
        ("pid", wintypes.DWORD),
        ("heap", ctypes.c_size_t),
        ("module", wintypes.DWORD),
        ("threads", wintypes.DWORD),
        ("parent", wintypes.DWORD),
        ("priority", wintypes.LONG),
        ("flags", wintypes.DWORD),
        ("file", wintypes.WCHAR * 260),
    ]


def read_parents():
    kernel = ctypes.windll.kernel32
    snapshot = kernel.CreateToolhelp32Snapshot(SNAPSHOT_OF_PROCESSES, 0)
    entry = ProcessEntry(size=ctypes.sizeof(ProcessEntry))
    parents = {}
    has_entry = kernel.Process32FirstW(snapshot, ctypes.byref(entry))
    while has_entry:
        parents[entry.pid] = entry.parent
        has_entry = kernel.Process32NextW(snapshot, ctypes.byref(entry))
    return parents


match [word.lower() for word in sys.argv[1:]]:
    case ["/pid", root, "/t", "/f"]:
        tree = [int(root)]
    case _:
        sys.exit("This stand-in takes only: /pid PID /T /F")

parents = read_parents()
if tree[0] not in parents:
    sys.exit(NOT_FOUND)
for pid in tree:
    tree += [child for child, parent in parents.items() if parent == pid and child not in tree]
for pid in reversed(tree):
    try:
        os.kill(pid, signal.SIGTERM)
    except OSError:
        pass  # It ended with another process of the tree.
