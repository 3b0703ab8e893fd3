"""The master bot. Importing a module of it loads numpy, so import one only where the bot thinks.

It holds a quick copy of the rules that plays many positions at once. That copy only guides the search:
every move that leaves this package was played by the real rules, and a test holds the two together.
"""
