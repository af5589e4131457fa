"""A small toolkit: text, sprites, controls, and rows and columns to lay them out in.

Widgets are plain values that are built anew for each picture, and their lengths are in ems, the
size of ordinary text. Only the focus and the scroll offsets outlive a picture.
"""
