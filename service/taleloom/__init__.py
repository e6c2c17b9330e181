"""A hosted game server for story games played with dice and cards."""

__version__ = "0.2.0"
