"""Reading and checking what people and programs send."""
