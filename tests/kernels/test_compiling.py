import os

import pytest

MODULE = """
from spacy_cmpos.kernels.compiling import kernel

@kernel
def double(number):
    return 2 * number

print(double(21), sum(double.stats.cache_hits.values()))
"""


def test_a_truncated_cache_is_rebuilt(python, write, tmp_path):
    script, environment = write("doubling.py", MODULE), os.environ | {"NUMBA_CACHE_DIR": "cache"}
    assert [python(script, env=environment) for _ in range(2)] == ["42 0\n", "42 1\n"]
    for suffix in ("nbc", "nbi"):
        (file,) = tmp_path.rglob(f"*.{suffix}")
        file.write_bytes(file.read_bytes()[:40])
        assert [python(script, env=environment) for _ in range(2)] == ["42 0\n", "42 1\n"]


def test_kernels_run_with_nowhere_to_cache(python, write):
    blocked = str(write("__pycache__", "A file, so that even root can make no folder here."))
    environment = os.environ | dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], blocked)
    script = write("doubling.py", MODULE)
    assert [python(script, env=environment) for _ in range(2)] == ["42 0\n"] * 2


WITHOUT = {
    "cache": "numba.core.caching.FunctionCache = None",
    "options": "sys.modules['numba.core.cpu'].CPUTargetOptions = None",
    "vectors": "internals._block = None",
}


@pytest.mark.parametrize("breakage", WITHOUT.values(), ids=WITHOUT)
def test_a_numba_without_its_private_parts_only_costs_speed(python, write, breakage):
    script = f"""
import sys, numba, numpy as np
from spacy_cmpos.kernels import internals
{breakage}
from spacy_cmpos.kernels.compiling import kernel
from spacy_cmpos.kernels.lanes import add_block, block_at_least, block_max, lowest_bit, prefetch

@kernel
def use_each(scores, weights):
    prefetch(weights, 0)
    add_block(scores, 8, weights, 8)
    return block_max(scores, 8), lowest_bit(block_at_least(scores, 8, 12))

print(*use_each(np.ones((2, 8), np.int16), np.arange(16, dtype=np.int8)))
"""
    assert python(write("lanes.py", script)) == "16 3\n"
