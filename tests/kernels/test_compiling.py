import os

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
