"""The bridge: rules served over a websocket. Its interface is the protocol, so nothing here is exported."""
