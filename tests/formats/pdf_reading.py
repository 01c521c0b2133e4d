"""Reads a PDF back with PDFium, as a reader of the page would see it."""

import numpy as np
import pypdfium2


def extract_page_texts(content):
    with pypdfium2.PdfDocument(content) as document:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def read_page_sizes(content):
    with pypdfium2.PdfDocument(content) as document:
        return [tuple(map(round, page.get_size())) for page in document]


def render_greyscale_page(content, index=0):
    with pypdfium2.PdfDocument(content) as document:
        return np.asarray(document[index].render(scale=2).to_pil().convert("L"))
