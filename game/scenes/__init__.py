"""The four scenes. They translate input into calls and draw; they contain no game rules.

`menu`, `play`, `edit` and `solve` each export `open_scene(session, route)`. None imports another:
a screen opens another scene by returning a route from `routes`.
"""
