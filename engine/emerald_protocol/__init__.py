"""What the service and the client share: requests and replies, pairing, ratings and standings."""
