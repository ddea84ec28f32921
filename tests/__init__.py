import pytest

pytest.register_assert_rewrite("tests.club", "tests.conformance", "tests.remote", "tests.secrecy")
