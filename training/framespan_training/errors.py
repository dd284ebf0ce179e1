class TrainingError(Exception):
    """A failure whose message is written for the user, and is shown without a traceback."""
