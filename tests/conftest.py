import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.club", "tests.conformance")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
