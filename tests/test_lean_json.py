import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leafnote import lean_json

SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=10)


@given(VALUES, st.booleans())
def test_it_writes_and_reads_what_json_does(value, escaped):
    text = json.dumps(value, ensure_ascii=escaped)
    assert lean_json.dumps(value, escaped=escaped) == text
    assert lean_json.loads(f"\r\n {text}\n") == value


@pytest.mark.parametrize("text", ["", "{", '{"a": }', '"open', "[1] 2", '"a\nb"'])
def test_a_fault_is_one_error_even_where_json_was_never_imported(text):
    code = "import sys; from leafnote import lean_json; lean_json.loads(sys.argv[1])"
    error = subprocess.run([sys.executable, "-c", code, text], capture_output=True, text=True, check=False).stderr
    assert error.endswith("NotJsonError\n")
