"""From bytes to text, rows and values, within the limits."""
