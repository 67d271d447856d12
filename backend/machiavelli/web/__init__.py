"""HTTP routes, the WebSocket and the page, with the limits on each."""
