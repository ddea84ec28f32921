"""From the socket to Django: the processes, the addresses and what guards every request."""
