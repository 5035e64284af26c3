"""The OpenAPI document, derived from the routes and their types. Run this package to write it to a file."""
