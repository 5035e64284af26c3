"""Views and editions as lines of text. Nothing here prints, reads input or uses the network."""
