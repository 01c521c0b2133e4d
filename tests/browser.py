"""Opens exported pages in the chromium that is on PATH."""

import shutil
from contextlib import contextmanager

PHONE = {
    "viewport": {"width": 360, "height": 640},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
_OFFLINE_FLAGS = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


def find_chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def launch_browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        arguments = ["--disable-gpu", *_OFFLINE_FLAGS]
        yield playwright.chromium.launch(executable_path=find_chromium(), args=arguments)
