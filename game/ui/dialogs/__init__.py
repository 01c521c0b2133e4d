"""The dialogs that more than one scene opens.

basic.py               a question, a list of choices, a text prompt, a job's progress
browser.py             selects a file to open or save
opening.py             opens a file, pasted text or a recovered draft
importing.py           resolves the ambiguities of another program's file
export.py              writes a maze in another format
printing.py            a form beside a page preview; the base of book.py and homework.py
generate.py            selects a generator and its options
help.py                the key bindings and tile rules of the current scene
settings.py            every setting; rebinding.py edits the bindings
on_screen_keyboard.py  text entry with a gamepad or mouse
"""
