"""Draws mazes for paper and for other programs: PNG, SVG and PDF.

Format-independent geometry, in tiles:
    shapes      lines, polygons and labels, and their colours
    icons       the icon of each tile
    drawing     a maze's walls, ends and icons
    solution    a path as lines and as text; `piece_marks` has its pushes, cuts and pen

The formats:
    png, svg    one maze
    pdf         a document to draw on; `preview` renders a page as an image
    typesetting its text, in any script
    book        pages of puzzles and answers; `legend` explains their icons
    cover       its cover
    page_format page sizes and gutters
    notebook    a maze or a result in Jupyter
    options     the options of an export
"""
