"""How a battle ends: its report, what it pays, and putting that right."""
