"""What it takes to open the files that earlier releases saved."""

# It sat wherever `solo` was given no bot, and so is in the name of that save.
FORMER_USUAL_BOT = "heuristic"


def solo_options_as_first_saved(options: tuple[object, ...]) -> str:
    """A solo save is named by this text. Release 1.0.0's editions had neither of these two fields."""
    return ascii(options).replace(", rules_version=1", "").replace(", on_claim=None", "")
