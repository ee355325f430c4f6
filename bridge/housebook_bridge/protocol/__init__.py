"""What the bridge answers to each message. No sockets here."""
