"""Fuzzes with Atheris: any input must give a maze or a MazeError, and nothing else.

python -m tests.formats.fuzz readers|share|pack|answers CORPUS_DIRECTORY -runs=6000
"""

import base64
import sys
import tempfile
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["game"]):
    from game import Maze, MazeError
    from game.formats import export, pack, read
    from game.formats.native import level, share
    from game.formats.reading import read_with_answers
    from game.formats.text import movingai
    from game.formats.tiled import reading, writing  # noqa: F401  (so that it is instrumented)
    from game.runtime import jit
    from game.teaching.marking import answers, pasted
    from game.teaching.marking.labelled import PartMarker
    from game.teaching.marking.mark import Convention
    from game.teaching.marking.parts import read_parts
    from game.teaching.queries import Query, compare_engines

from tests.formats import drawing
from tests.formats.test_text import TEXT_VARIANTS, WALLS
from tests.formats.test_tiled import build_map
from tests.teaching.marking.test_answers import MOVES, POSITIONS

LEVEL = Maze.from_text("#######\n#SaA~1#\n#1*>.E#\n#######", title="迷宫", fog=3, moves="8")
FORMAT_3_LEVEL = Maze.from_text("S$_#M\nx.|.#\n###.E", taut=True, pen=2)
STORED = Path(__file__).parents[1] / "stored"
TEMPORARY_DIRECTORY = tempfile.TemporaryDirectory()
OPTIONS = [
    {},
    {"pick": 2, "blanks": "floor"},
    {"width": 3},
    {"border": True, "swap": True},
    {"wall": "#0"},
    {"tile": 2.5},
]


def fuzz_readers(data):
    with suppress(MazeError):
        read(data[1:], **OPTIONS[data[0] % len(OPTIONS) if data else 0])
    with suppress(MazeError):
        read_with_answers(data[1:], {}, [])


def fuzz_answers(data):
    text, diagonals = data.decode(errors="replace"), bool(len(data) % 2)
    with suppress(MazeError):
        pasted.detect_answer(text, diagonals)
    with suppress(MazeError):
        marker = PartMarker(LEVEL, Convention(), None, None)
        assert all(marker.mark(part).message for part in read_parts(text, diagonals))
    with suppress(MazeError):
        answer = answers.read_answer(text, diagonals)
        searches = compare_engines(LEVEL, Query.from_maze(LEVEL), ["bfs"]).searches.values()
        assert pasted.mark_pasted(LEVEL, searches, answer, Convention()).mark.message


def create_answer_seeds():
    return [text.encode() for text in (*POSITIONS, *MOVES, "no path", "DFS: DR\nBFS path: RD")]


def fuzz_share(data):
    """Use `data` as a share code, and as the payload of a code with a valid checksum."""
    packed = zlib.crc32(data).to_bytes(4) + zlib.compress(data, 1, -15)
    for code in (data.decode("latin-1"), f"clew3-{base64.urlsafe_b64encode(packed).decode()}"):
        with suppress(MazeError):
            blueprint = share.decode_blueprint(code)
            assert (
                share.decode_blueprint(share.encode(blueprint)).symbols == blueprint.symbols
            ).all()
            level.read_blueprint(level.write_level(blueprint))
            Maze.from_blueprint(blueprint)


def fuzz_pack(data):
    """Use `data` as a zip file, and as the pack.toml of a valid zip file."""
    path = Path(TEMPORARY_DIRECTORY.name, "pack.zip")
    path.write_bytes(data)
    with suppress(MazeError):
        pack.read_pack(path).load_mazes()
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(pack.MANIFEST_FILENAME, data)
        archive.writestr("a.toml", level.write_level(LEVEL))
    with suppress(MazeError):
        path.write_bytes(pack.read_pack(path).to_zip())


def create_pack_seeds():
    manifest = pack.Manifest(title="迷宫", world="loom", order=("a",), optional=("b.toml",))
    return [
        pack.zip_mazes([LEVEL, FORMAT_3_LEVEL], title="Two"),
        pack.write_manifest(manifest),
        (STORED / "page-1.html").read_bytes(),
    ]


def create_reader_seeds():
    texts = [
        *TEXT_VARIANTS.values(),
        movingai.write_movingai(LEVEL),
        share.encode(LEVEL),
        f"{share.encode(LEVEL)} {share.encode(LEVEL.copy_with(moves='4'))}",
        *(write(LEVEL, "tiles.png") for write in (writing.write_tmx, writing.write_tmj)),
        *(build_map(WALLS + 1, encoding) for encoding in ("csv", "zlib", "xml")),
        'm = {{"..#"},\n{"#I."},\n{"Q.."}};\nend: (2, 2)',
        "[1,1,1,1,1,1,0,0,0,1,1,1,1,0,1,1,0,0,0,1,1,1,1,1,1]",
        "d53\nd3a\nd46\n0,0\n1,2",
    ]
    texts.append('cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,0')
    images = [
        drawing.draw_thick_tiles(WALLS, 1),
        drawing.draw_thick_tiles(WALLS, 2.5).convert("P"),
        drawing.draw_thin_walls(WALLS, 6, 1, 2),
    ]
    pictures = [
        drawing.encode_image(one, kind) for one in images for kind in ("PNG", "GIF", "BMP", "JPEG")
    ]
    files = [
        level.write_level(LEVEL),
        *(export.render(FORMAT_3_LEVEL, name) for name in ("level", "share", "tmx", "tmj")),
        (STORED / "page-1.html").read_bytes(),  # without the viewer, which would dilute mutations
    ]
    return [b"\0" + seed for seed in (*files, *map(str.encode, texts), *pictures)]


def create_share_seeds():
    codes = [share.encode(maze).encode() for maze in (LEVEL, FORMAT_3_LEVEL)]
    packed = [base64.urlsafe_b64decode(code[6:] + b"==") for code in codes]
    return codes + [zlib.decompress(data[4:], -15) for data in packed]


if __name__ == "__main__":
    targets = {
        "readers": (fuzz_readers, create_reader_seeds),
        "share": (fuzz_share, create_share_seeds),
    }
    targets["pack"] = fuzz_pack, create_pack_seeds
    targets["answers"] = fuzz_answers, create_answer_seeds
    target, seeds = targets[sys.argv.pop(1)]
    Path(sys.argv[1]).mkdir(exist_ok=True)
    for number, seed in enumerate(seeds()):
        Path(sys.argv[1], f"seed-{number}").write_bytes(seed)
    atheris.Setup(sys.argv, target)
    with jit.force_mode("interpreted"):
        atheris.Fuzz()
