"""The armies: joining, factions, artifacts and absences."""
