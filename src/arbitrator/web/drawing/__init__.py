"""From values to HTML: templates, and what they draw with."""
