"""The HTTP routes, and how a request is read and a refusal written."""
