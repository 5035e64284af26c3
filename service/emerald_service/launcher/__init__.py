"""What `emerald serve` runs: a supervisor with two children, the web server and (optionally) Redis."""
