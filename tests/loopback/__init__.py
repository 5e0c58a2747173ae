"""A small Discord on 127.0.0.1, for driving the real `grudgekeeper` process.

SimCord takes one action at a time inside the test's own process. This one has sockets, so it can
show races, crashes and load. It models only what the bot uses, from Discord's documentation.
"""
