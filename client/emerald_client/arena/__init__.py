"""Offline matches between bots: a `plan` of games between `entrants`, each `game` played by one of the
`jobs`, and their `standings`. A contest's entrants are `submissions`, and its `results` go in a folder.
"""
