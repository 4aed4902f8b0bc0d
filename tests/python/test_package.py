"""What must hold for every module and function, including those added later."""

import doctest
import importlib
import inspect
import pkgutil

import pytest
import takens
from takens import _core

MODULES = [
    importlib.import_module(module.name)
    for module in pkgutil.walk_packages(takens.__path__, "takens.")
]
FUNCTIONS = {
    name: vars(module)[name]
    for module in MODULES
    for name in _core.options
    if inspect.isfunction(vars(module).get(name))
}


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_examples_in_docstrings(module):
    assert doctest.testmod(module, extraglobs={"takens": takens}).failed == 0


@pytest.mark.parametrize("name", sorted(_core.options.keys() - {"reading"}))
def test_every_option_is_a_keyword_with_no_default_of_its_own(name):
    parameters = inspect.signature(FUNCTIONS[name]).parameters
    options = dict(_core.options[name])
    if "data" in parameters:
        options |= _core.options["reading"]
    assert options.keys() - parameters.keys() == set()
    for option in options:
        assert parameters[option].default in (None, inspect.Parameter.empty)
        assert f"\n{option}\n" in FUNCTIONS[name].__doc__
