"""A `View` drawn as regions, with no table behind it: for play, the replay and the lesson.

A region is made for every reader at every move, and rendered only when it changes. So it is a plain tuple
of facts from the reader's view, and whatever takes work, or is translated, is left to its properties.
"""
