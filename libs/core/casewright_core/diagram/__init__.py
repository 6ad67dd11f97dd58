"""The argument drawn as GSN: one layout, which the canvas and the SVG only paint."""
