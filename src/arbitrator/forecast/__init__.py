"""The forecast: bots with a club's habits play the real engine many times, and we count."""
