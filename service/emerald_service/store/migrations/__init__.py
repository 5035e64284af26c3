"""All that the service needs to read what earlier releases stored."""
