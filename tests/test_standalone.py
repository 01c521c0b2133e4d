"""The stand-alone app bundles the standard library, and the licences of pygame-ce's libraries."""

from importlib import metadata

from standalone.licences import find_unlicensed_libraries
from standalone.stdlib import list_modules


def test_every_library_in_the_installed_wheel_has_a_licence():
    assert find_unlicensed_libraries(file.name for file in metadata.files("pygame-ce")) == []


def test_an_unknown_library_is_found_by_each_systems_name_for_it():
    unknown = ["libnew-15db22d2.so.0.8.6", "libnew.0.dylib", "libnew-1.dll", "New.dll"]
    others = ["libogg-0.dll", "SDL2_ttf.dll", "base.cpython-311-x86_64-linux-gnu.so"]
    assert find_unlicensed_libraries(unknown + others) == unknown


def test_submodules_of_the_standard_library_are_listed():
    names = set(list_modules())
    assert {"logging.handlers", "unittest.mock", "xml.dom.minidom", "__future__"} <= names
    assert names.isdisjoint({"tkinter.ttk", "unittest.__main__", "unittest.test"})
