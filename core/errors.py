"""The one kind of error that is the input's fault."""


class InputError(Exception):
    """Its message is shown to the user as it is: what happened, where, and what to do next."""
