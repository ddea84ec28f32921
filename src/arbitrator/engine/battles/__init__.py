"""The life of a battle's result, in any game: reported, confirmed, disputed and put right.

A game that needs only a winner takes `simple` whole. Any other keeps its own battles in a
`state.BattleState`, and subclasses the commands here to supply its own events and wording.
"""
