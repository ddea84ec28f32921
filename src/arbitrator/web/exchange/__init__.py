"""Pages for what comes in from other tools, and what goes out to chats, calendars and paper."""
