"""What every game shares: seats, dice, commands, events, actions, undo and the log.

The engine is pure. Time and dice are handed to it, and it names no game.
"""
