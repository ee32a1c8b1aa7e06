"""Reads a script, and prints each module that it imports and that cannot be found."""

import ast
import importlib.util
import sys

for node in ast.walk(ast.parse(sys.stdin.buffer.read())):
    names = []
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom) and node.module:
        names = [node.module]
    for name in names:
        # To look for a package's part would run the package.
        package = name.partition(".")[0]
        if package not in sys.modules and not importlib.util.find_spec(package):
            print(package)
