"""Refuse a run whose files clearly will not fit on the disk."""

from __future__ import annotations

import shutil
from pathlib import Path

from ..errors import ResultsError
from .control import Control
from .playing.job import Job
from .simulator import Simulator

# The shortest rows that are at all usual, in bytes, less the label.
_SESSION_ROW = 46
_TRAJECTORY_ROW = 45
_TRIAL_SESSIONS = 10


def check_space(simulator: Simulator, job: Job, sessions: int, folder: Path, control: Control) -> None:
    free = shutil.disk_usage(folder).free
    label_sizes = [len(contender.label.encode()) for contender in job.contenders]
    needed = sessions * sum(size + _SESSION_ROW for size in label_sizes)
    each_hand = job.trajectories * sum(size + _TRAJECTORY_ROW for size in label_sizes)
    if needed <= free < needed + each_hand * job.longest():
        needed += int(each_hand * _usual_hands(simulator, job, control))
    if needed > free:
        sizes = f"about {needed / 1e9:,.2f} GB, and the disk of {folder} has {free / 1e9:,.2f} GB free"
        fix = "Lower `sessions` or `trajectories`, or choose another disk with --out."
        raise ResultsError(f"The results need {sizes}.", fix, about=folder)


def _usual_hands(simulator: Simulator, job: Job, control: Control) -> float:
    """Estimate a session's hands from a few trial sessions, since stops may end them early.

    If all outlast the trial, they count in full.
    """
    trial = max(1000, (2_000_000 if job.is_compiled else 20_000) // len(job.contenders))
    sessions = range(1, min(job.trajectories, _TRIAL_SESSIONS) + 1)
    tallies = simulator.tallies(job.shortened(trial), range(len(job.contenders)), sessions, control)
    total = 0.0
    for contender, hands in zip(job.contenders, tallies["hands"], strict=True):
        in_full = min(contender.terms.hands, contender.terms.shoes * contender.dealing.usual_hands, job.longest())
        total += in_full if hands.min() == trial else hands.mean()
    return total / len(job.contenders)
