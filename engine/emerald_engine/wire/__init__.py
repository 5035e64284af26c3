"""The HTTP replies that the service writes and the client reads.

A field that is added later has a default, so that a client can still read an earlier server.
"""
