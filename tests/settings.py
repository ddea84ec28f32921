"""Django's settings under test."""

SECRET_KEY = "tests"
