"""What is handed to chats, calendars, spreadsheets and printers. It is made from views and logs."""
