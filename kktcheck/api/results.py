"""The results of the Python functions. Their attributes are the keys of the JSON output.

The classes are made from the result model. `results.pyi` shows them to readers and to type checkers.
"""

from kktcheck.api.result_classes import define_classes

define_classes(globals())
