"""Keyboards, gamepads and the clipboard.

keyboard.py, gamepad.py  convert SDL events to input names, such as "ctrl+z" and "pad:a"
bindings.py              maps input names to actions
controls.py              the held inputs, and auto-repeat
clipboard.py             reads and writes text
"""
