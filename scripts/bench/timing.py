"""Builds the baselines, times whole processes, and prints the rows of a table."""

import os
import resource
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

HEADER = "| Work | Against | Faster by | Our time | Our memory |\n|---|---|--:|--:|--:|"
# A shorter run is repeated, since noise would be a large part of it.
SHORT_SECONDS = 0.5
REPEATS = 5

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Run:
    """What a process took and gave. `seconds` is its CPU time, user and system."""

    seconds: float
    wall_seconds: float
    mebibytes: float
    status: int
    output: str
    messages: str


@dataclass(frozen=True)
class Bench:
    """The programs to compare, and a folder for their files."""

    hardcase: Path
    baselines: Path
    problems: Path
    release: Path | None
    fogleman: Path | None
    scratch: Path

    def once(self, command: Command, cases: Sequence[str] = (), *, weigh: bool = True) -> Run:
        """Runs a command, which may fail. `weigh` measures its memory, but adds a little time."""
        source, peak = self.scratch / "input", self.scratch / "peak"
        source.write_text("".join(case + "\n" for case in cases))
        # A child of this process would start with Python's memory as its peak.
        wrapper: Command = ["time", "--quiet", "--format=%M", f"--output={peak}"] if weigh else []
        with source.open() as stdin:
            spent, started = children_seconds(), time.perf_counter()
            done = subprocess.run(
                [*wrapper, *command], stdin=stdin, capture_output=True, check=False, text=True
            )
            seconds, wall_seconds = children_seconds() - spent, time.perf_counter() - started
        mebibytes = int(peak.read_text()) / 1024 if weigh else 0
        return Run(seconds, wall_seconds, mebibytes, done.returncode, done.stdout, done.stderr)

    def run(self, command: Command, cases: Sequence[str] = ()) -> Run:
        """Times a command that must succeed. A short one takes the least of several times."""
        first = succeeded(command, self.once(command, cases))
        if first.seconds >= SHORT_SECONDS:
            return first
        runs = [succeeded(command, self.once(command, cases, weigh=False)) for _ in range(REPEATS)]
        return replace(
            first,
            seconds=min(run.seconds for run in runs),
            wall_seconds=min(run.wall_seconds for run in runs),
        )

    def command(self, words: str, threads: int = 1) -> Command:
        return [self.hardcase, *words.split(), f"--threads={threads}"]

    def ours(self, words: str, cases: Sequence[str] = (), threads: int = 1) -> Run:
        return self.run(self.command(words, threads), cases)

    def untimed(self, words: str, cases: Sequence[str] = ()) -> str:
        command = self.command(words, os.cpu_count() or 1)
        return succeeded(command, self.once(command, cases)).output

    def build(self, name: str, *arguments: str | Path) -> Path:
        """Compiles a baseline, unless that has been done."""
        program = self.scratch / f"{name}.program"
        if not program.exists():
            subprocess.run(
                ["g++", "-O2", "-std=c++17", "-w", *arguments, "-o", program], check=True
            )
        return program

    def baseline(self, words: str, cases: Sequence[str] = ()) -> Run:
        name, *arguments = words.split()
        # The censuses are written for vector instructions, and ours choose theirs as they run.
        flags = ["-march=native"] if name.endswith("_census") else []
        program = self.build(name, *flags, self.baselines / f"{name}.cpp")
        return self.run([program, *arguments], cases)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def succeeded(command: Command, run: Run) -> Run:
    words = " ".join(map(str, command))
    require(run.status == 0, f"`{words}` ended with status {run.status}\n{run.messages}")
    return run


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise SystemExit(complaint)


def compare(work: str, against: str, theirs: Run, ours: Run) -> None:
    """Prints a row for two runs that must give the same answers."""
    is_same = theirs.output.split() == ours.output.split()
    require(is_same, f"{work}: the answers differ from those of {against}")
    row(work, against, theirs, ours)


def row(work: str, against: str, theirs: Run | None, ours: Run) -> None:
    ratio = f"{theirs.seconds / ours.seconds:,.2f}×" if theirs else ""
    cells(work, against, ratio, duration(ours.seconds), f"{ours.mebibytes:.0f} MiB")


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def cells(*texts: str) -> None:
    print(f"| {' | '.join(texts)} |", flush=True)
