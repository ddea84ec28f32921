"""The planets and their cards, face up and face down."""
