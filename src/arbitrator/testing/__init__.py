"""What a game's own tests can use, whether it is built in or a plug-in."""
