"""Every form of every installed game, through a double tap, a stale page, a hung request and an
outage, in Chromium at phone size. Nothing here names a game, a command or a page.

    pytest checks/forms --numprocesses auto --dist worksteal

`positions` finds campaigns in which each command is offered, `survey` finds the pages that draw
it, `thumb` fills it in and taps it, and the tests judge by what the server then stored.
"""
