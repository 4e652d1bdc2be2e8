"""Holds the measured case to its budgets, and to a real use of the technique that they ask for."""

from collections.abc import Sequence

from check.declare.budgets import Budget
from check.declare.cases import Case
from check.judge.checked import CheckedProgram
from check.judge.diagnoses import Diagnosis
from check.judge.difference import wrong_elements
from check.judge.verdict import Failure, Measurement


def missed_budget(
    checked: CheckedProgram, case: Case, figures: Sequence[Measurement]
) -> Failure | None:
    missed = next((each.complaint for each in figures if not each.is_met), None)
    for_show = (_used_for_show(checked, case, each.budget) for each in figures)
    missed = missed or next(filter(None, for_show), None)
    return Failure(missed, case, by_rule=True) if missed else None


def _used_for_show(checked: CheckedProgram, case: Case, budget: Budget) -> Diagnosis | None:
    """A count says that a technique was used. Only spoiling it says that the result came of it."""
    if budget.route is None:
        return None
    exercise = checked.runner.attempt.exercise
    calls = checked.run([case], {"SIMCC_SPOIL": budget.route}).calls
    expected, tolerance = exercise.expected(case), exercise.tolerance_for(case)
    if not calls or any(
        wrong_elements(calls[0].after[name], reference, tolerance).any()
        for name, reference in expected.items()
    ):
        return None
    used = " and ".join(budget.counts).replace("_", " ")
    message = f"the result is right, but it does not depend on the {used}"
    detail = "It stays the same when the simulator makes them give zeros."
    return Diagnosis(budget.diagnosis, message, budget.advice, detail)
