"""Whether each claim holds: is its argument complete, with nothing on record against it?"""
