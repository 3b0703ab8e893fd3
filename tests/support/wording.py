"""Asserting on what was said by its template, whatever its arguments."""


def ids_in(*words):
    return [message.id for each in words for message in each.messages()]


def ids_of(error):
    return ids_in(error.advice)
