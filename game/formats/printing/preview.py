"""Renders a PDF page as an image, so that a preview shows exactly what will print."""

from concurrent.futures import ThreadPoolExecutor

from PIL import Image

# PDFium is not thread-safe, and pypdfium2 destroys it in an exit handler, which crashes a daemon
# thread (such as a job) that is still rendering. Python joins an executor's thread before it runs
# exit handlers, and accepts no further task.
_PDFIUM_THREAD = ThreadPoolExecutor(max_workers=1)
_OVERSAMPLING = 2  # PDFium draws no line under a pixel wide, which would make thin walls look thick


def render_first_page(content: bytes, max_size: tuple[int, int]) -> Image.Image:
    """Return the first page of the PDF `content`, scaled to fit `max_size` (width, height)."""
    return _PDFIUM_THREAD.submit(_render_page, content, max_size).result()


def _render_page(content: bytes, max_size: tuple[int, int]) -> Image.Image:
    import pypdfium2

    with pypdfium2.PdfDocument(content) as document:
        page = document[0]
        scale = min((max_size[0] - 1) / page.get_width(), (max_size[1] - 1) / page.get_height())
        bitmap = page.render(scale=_OVERSAMPLING * scale)
        image: Image.Image = bitmap.to_pil().convert("RGB").reduce(_OVERSAMPLING)
        bitmap.close()  # here, as the garbage collector could run in any thread
        return image
