"""Django views: check access, return early, act, redirect."""
