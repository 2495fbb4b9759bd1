"""Runs the program that its argument names on many inputs, each in a fork. See repeater.rs."""
# ruff: noqa: S102

import ast
import atexit
import os
import sys
import tempfile
import threading
from contextlib import suppress
from types import CodeType, ModuleType

SEPARATOR = b"\x1e"


def import_for(tree: ast.AST) -> None:
    """Imports once what every run would import."""
    for node in ast.walk(tree):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            with suppress(Exception):
                exec(compile(ast.Module([node], []), "imports", "exec"), {})


def run(code: CodeType) -> None:
    """Runs it as Python runs a script, short of the slow tearing down at the end."""
    sys.stdin = sys.__stdin__ = open(0)  # type: ignore[misc]  # noqa: SIM115
    main = sys.modules["__main__"] = ModuleType("__main__")
    try:
        exec(code, vars(main))
    except SystemExit as end:
        if end.code:
            raise
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    atexit._run_exitfuncs()
    if not sys.stdout.closed:
        sys.stdout.flush()
    os._exit(0)


def main() -> None:
    del sys.argv[0]
    with open(sys.argv[0], "rb") as source:
        tree = ast.parse(source.read())
    import_for(tree)
    code = compile(tree, sys.argv[0], "exec")
    inputs = sys.stdin.buffer.read().split(SEPARATOR)[:-1]
    with tempfile.TemporaryFile() as file:
        os.dup2(file.fileno(), 0)
    for text in inputs:
        os.ftruncate(0, 0)
        os.pwrite(0, text, 0)
        os.lseek(0, 0, os.SEEK_SET)
        if os.fork() == 0:
            run(code)
        if os.wait()[1] != 0:
            return
        os.write(1, SEPARATOR)


main()
