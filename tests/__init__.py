import pytest

pytest.register_assert_rewrite("tests.club", "arbitrator.testing", "tests.remote", "tests.secrecy")
