"""King of the Hill: a whole game as a plug-in, with its own page and bots."""
