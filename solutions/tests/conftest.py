"""Lets a test have the judge's verdict on any text."""

from dataclasses import replace

import pytest

from check.judge import judge, local_settings


@pytest.fixture(scope="session")
def verdict_on():
    """Skips the test if this machine cannot judge the exercise."""
    settings = local_settings(seed=1, stubs="all")

    def run(task, text, **changes):
        verdict = judge(task, text, replace(settings, **changes))
        if verdict.diagnosis and verdict.diagnosis.name == "unavailable":
            pytest.skip(verdict.diagnosis.message)
        return verdict

    return run
