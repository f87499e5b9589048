import pytest

from answers import answer  # noqa: F401 (a fixture)
from student import Student


@pytest.fixture
def student(lab):
    return Student(lab.window)
