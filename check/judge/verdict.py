"""What the judge finds, from one failing case up to the verdict."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from check import WorkbookError
from check.declare.budgets import Budget
from check.declare.cases import Case
from check.judge.diagnoses import Diagnosis
from check.judge.difference import Difference

Status = Literal["passed", "failed", "todo", "skipped"]

#: Diagnoses that say nothing against the student's work.
SKIPS = ("unsupported", "unavailable")


class MachineFault(WorkbookError):
    """The machine failed, not the student's code. There is no verdict; try again."""


class Unavailable(Exception):
    """This machine lacks what the exercise needs. The message says how to get it."""


@dataclass(frozen=True)
class Measurement:
    budget: Budget
    value: float

    @property
    def is_met(self) -> bool:
        limit = self.budget.limit
        return self.value <= limit if self.budget.is_ceiling else self.value >= limit

    @property
    def complaint(self) -> Diagnosis:
        message = f"the result is right, but not the way to it. {self}"
        return Diagnosis(self.budget.diagnosis, message, self.budget.advice)

    def __str__(self) -> str:
        value = f"{self.value:,.0f}" if self.value >= 1000 else f"{self.value:.4g}"
        return f"{self.budget.label}: {value} (the budget is {self.budget.bound})"


@dataclass(frozen=True)
class Failure:
    diagnosis: Diagnosis
    case: Case | None = None
    difference: Difference | None = None
    #: What the student's code printed on that case.
    printed: str = ""
    #: The results of that case are right, and a rule about the way to them is broken.
    by_rule: bool = False

    def reworded(self, **changes: Any) -> "Failure":
        """The same failure, with these fields of its diagnosis changed."""
        return replace(self, diagnosis=replace(self.diagnosis, **changes))


@dataclass(frozen=True)
class Examination:
    """What one route found. No failure means a pass."""

    failure: Failure | None = None
    judged_by: tuple[str, ...] = ()
    measurements: tuple[Measurement, ...] = ()
    warnings: tuple[str, ...] = ()
    #: Runs the student's code on the failing case, or else the smallest, if Settings.keep is set.
    command: tuple[str, ...] = ()
    #: As in a Verdict. A pass leaves the large cases out of its groups, since a GPU may follow.
    over_budget: bool = False
    groups: tuple[str, ...] = ()
    #: Whether the simulator has run the large cases, so that a GPU need not.
    tried_large: bool = False


@dataclass(frozen=True)
class Verdict:
    id: str
    #: The exercise's file, from the root of the repository.
    path: str
    status: Status
    #: Why it failed or was skipped, or the symptom of an untouched *fix* exercise.
    diagnosis: Diagnosis | None = None
    #: The smallest failing case in words, such as "2×3, noise, level = 100".
    case: str | None = None
    seed: int | None = None
    picture: Path | None = None
    printed: str = ""
    judged_by: tuple[str, ...] = ()
    measurements: tuple[Measurement, ...] = ()
    warnings: tuple[str, ...] = ()
    command: tuple[str, ...] = ()
    #: Lines that give its time on the GPU, beside the solution's and a library's.
    times: tuple[str, ...] = ()
    #: The result of the failing case is right, and the way to it breaks a rule or a budget.
    by_rule: bool = False
    #: With Settings.partial: it is right on every case, and misses only a budget.
    over_budget: bool = False
    #: The groups of cases on which it is right. For a failure, known only with Settings.partial.
    groups: tuple[str, ...] = ()
