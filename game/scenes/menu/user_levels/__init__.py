"""My levels: the user's levels and packs.

levels_page     the top-level page
pack_editor     one pack: adding and ordering levels, and exporting it
directory_page  the base class of those two
level_picker    selects several levels, for a pack or a book
pack_details    a pack's title, author and scenery
"""
