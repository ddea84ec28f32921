"""Pages for imports from other tools, and for exports to chats, calendars and paper."""
