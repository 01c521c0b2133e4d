"""Native formats: `level` files, `share` codes, and the levels `embedded` in a web page."""
