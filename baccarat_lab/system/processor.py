"""Import polars, or say how to get a build of it that this processor can run."""

from __future__ import annotations

import importlib
import os
import warnings

from ..errors import LabError


def import_polars() -> None:
    """Raise LabError where polars would only warn, and then crash on an illegal instruction."""
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Missing required CPU features", RuntimeWarning)
        try:
            importlib.import_module("polars")
        except RuntimeError:  # its check of the processor needs executable memory, which this system forbids
            os.environ["POLARS_SKIP_CPU_CHECK"] = "1"
            importlib.import_module("polars")
        except RuntimeWarning:
            problem = "This processor lacks instructions, such as AVX2, that the usual build of polars needs."
            raise LabError(problem, 'Add the build for older processors: pip install "polars[rtcompat]"') from None
