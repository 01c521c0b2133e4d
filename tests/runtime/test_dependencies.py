import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ("cpython 3.11 linux x86_64", True),
        ("cpython 3.15 linux aarch64", True),
        ("cpython 3.13 darwin arm64", True),
        ("cpython 3.13 win32 AMD64", True),
        ("cpython 3.12 win32 ARM64", True),
        ("cpython 3.11 win32 ARM64", False),
        ("cpython 3.13 darwin x86_64", False),
        ("cpython 3.13 linux armv7l", False),
        ("cpython 3.13 win32 x86", False),
        ("cpython 3.13 freebsd14 amd64", False),
        ("cpython 3.16 linux x86_64", False),
        ("pypy 3.11 linux x86_64", False),
    ],
)
def test_numba_is_required_only_where_it_has_a_wheel(environment, expected):
    requirements = map(Requirement, PROJECT["project"]["dependencies"])
    (marker,) = (requirement.marker for requirement in requirements if requirement.name == "numba")
    names = "implementation_name", "python_version", "sys_platform", "platform_machine"
    assert marker.evaluate(dict(zip(names, environment.split(), strict=True))) == expected
