"""Each game's own pages. A package named after a rule set holds its `LOOK`; see `web.looks`."""
