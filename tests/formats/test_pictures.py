import struct
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw, ImageOps

from game import MazeError, generate, solve
from game.formats import AmbiguousError, read
from tests.formats.drawing import (
    add_margin,
    create_walls_with_gaps,
    draw_thick_tiles,
    draw_thin_walls,
    encode_image,
    get_wall_mask,
    read_best_candidate,
)

WALLS = create_walls_with_gaps(15, 21)
SMOOTH = Image.Resampling.LANCZOS


def assert_parsed_walls(content, walls=WALLS, **options):
    maze = read(content, **options).maze
    assert get_wall_mask(maze).tolist() == walls.tolist()
    return maze


@pytest.mark.parametrize("kind", ["PNG", "GIF", "BMP"])
@pytest.mark.parametrize("scale", [1, 1.5, 2, 2.6, 3, 7.3, 20])
def test_thick_tiles(scale, kind):
    maze = assert_parsed_walls(encode_image(add_margin(draw_thick_tiles(WALLS, scale), 9), kind))
    assert (maze.entry, maze.exits) == ((0, 3), ((14, 17),))


@pytest.mark.parametrize("scale", [1.08, 1.1, 1.2])
def test_lines_that_resizing_repeated_are_read_once(scale):
    assert_parsed_walls(encode_image(draw_thick_tiles(WALLS, scale)))


def test_one_repeated_line_is_ambiguous():
    with pytest.raises(AmbiguousError, match="--tile"):
        read(encode_image(draw_thick_tiles(WALLS, 1.03)))


@pytest.mark.parametrize("algorithm", ["scatter", "caves", "rooms", "division"])
@pytest.mark.parametrize("scale", [1.06, 1.14, 1.3])
def test_a_slightly_enlarged_maze_on_no_lattice(scale, algorithm):
    walls = np.pad(get_wall_mask(generate(36, 40, algorithm, 2)), 1, constant_values=True)
    assert_parsed_walls(encode_image(draw_thick_tiles(walls, scale)), walls)


@pytest.mark.parametrize("size", [(10, 10), (12, 21), (16, 16)])
@pytest.mark.parametrize("seed", range(8))
def test_a_maze_of_even_size_keeps_its_size(size, seed):
    walls = get_wall_mask(generate(*size, seed=seed))
    assert_parsed_walls(encode_image(draw_thick_tiles(walls, 1)), walls)


@pytest.mark.parametrize("scale", [2.3, 3.7, 7.45])
def test_pixels_enlarged_with_a_blur(scale):
    image = draw_thick_tiles(WALLS, 1)
    size = round(image.width * scale), round(image.height * scale)
    assert_parsed_walls(encode_image(image.resize(size, Image.Resampling.BILINEAR)))


def test_a_slightly_skewed_scan_loses_no_wall():
    walls = create_walls_with_gaps(21, 31)
    image = draw_thin_walls(walls, 24, 2, 20).rotate(
        0.7, Image.Resampling.BICUBIC, fillcolor="white"
    )
    assert_parsed_walls(encode_image(image), walls)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("algorithm", ["scatter", "rooms"])
@pytest.mark.parametrize("scale", [4, 4.6, 6.7, 13.2])
def test_smoothed_tiles_on_no_lattice(scale, algorithm, kind):
    walls = np.pad(get_wall_mask(generate(20, 30, algorithm, 2)), 1, constant_values=True)
    assert_parsed_walls(
        encode_image(add_margin(draw_thick_tiles(walls, scale, SMOOTH), 5), kind), walls
    )


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("smooth", [1, 4])
@pytest.mark.parametrize(("pitch", "width"), [(5, 1), (10, 2), (13.4, 3), (24.7, 2), (20, 7)])
def test_thin_walls(pitch, width, smooth, kind):
    assert_parsed_walls(encode_image(draw_thin_walls(WALLS, pitch, width, smooth=smooth), kind))


@pytest.mark.parametrize(
    ("ink", "paper"), [("navy", "ivory"), ("black", "#00000000"), ("#555", "#ddd")]
)
def test_colours_and_transparency(ink, paper):
    image = draw_thin_walls(WALLS, 16, 2, ink=ink, paper=paper)
    assert_parsed_walls(encode_image(image))
    assert_parsed_walls(encode_image(image.quantize()))


def test_sixteen_bits():
    assert_parsed_walls(encode_image(Image.fromarray(~WALLS * np.uint16(60000) + np.uint16(500))))


@pytest.mark.parametrize("colour", ["red", "blue", "green"])
@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_solution_line_is_floor(colour, kind):
    image = draw_thin_walls(WALLS, 20, 2)
    path = solve(read(encode_image(image)).maze).path
    ImageDraw.Draw(image).line((path[:, ::-1] * 10 + 10).ravel().tolist(), colour, 4)
    maze = assert_parsed_walls(encode_image(image, kind))
    assert (maze.entry, maze.exits) == ((0, 3), ((14, 17),))


@pytest.mark.parametrize("colour", ["black", "#999"])
def test_a_grey_or_black_solution_line_is_not_a_wall(colour):
    image = draw_thin_walls(WALLS, 20, 2)
    path = solve(read(encode_image(image)).maze).path
    ImageDraw.Draw(image).line((path[:, ::-1] * 10 + 10).ravel().tolist(), colour, 2)
    assert_parsed_walls(encode_image(image))


@pytest.mark.parametrize("radius", [3, 7])
@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_green_and_red_are_the_ends(radius, kind):
    image = draw_thin_walls(WALLS, 20, 2)
    ImageDraw.Draw(image).circle((60, 80), radius, "#0a0")
    ImageDraw.Draw(image).circle((200, 20), radius, "#e00")
    maze = assert_parsed_walls(encode_image(image, kind))
    assert (maze.entry, maze.exits) == ((7, 5), ((1, 19),))


@pytest.mark.parametrize(
    "image", [draw_thin_walls(WALLS, 20, 2), draw_thick_tiles(WALLS, 10)], ids=["thin", "thick"]
)
def test_a_caption_is_cropped(image):
    page = add_margin(image, 30)
    ImageDraw.Draw(page).text((40, 4), "Maze 12: Help the mouse", "black", font_size=14)
    assert_parsed_walls(encode_image(page))


@pytest.mark.parametrize("labelled", [False, True])
@pytest.mark.parametrize("scale", [3, 6, 11.5, 24])
def test_a_plots_axes_are_cropped(scale, labelled):
    image = draw_thick_tiles(WALLS, scale)
    page = add_margin(image, 40)
    draw = ImageDraw.Draw(page)
    for number in range(0, 15, 5):
        offset, bottom = 40 + (number + 0.5) * scale, 40 + image.height
        draw.line((33, offset, 40, offset), "black")
        draw.line((offset, bottom, offset, bottom + 7), "black")
        if labelled:
            draw.text((30, offset), str(number), "black", anchor="rm", font_size=12)
            draw.text((offset, bottom + 9), str(number), "black", anchor="mt", font_size=12)
    assert_parsed_walls(encode_image(page))


@pytest.mark.parametrize("colour", ["black", "#ccc"])
def test_lines_ruled_between_the_tiles(colour):
    image = draw_thick_tiles(WALLS, 20)
    for offset in range(0, 420, 20):
        ImageDraw.Draw(image).line((offset, 0, offset, 420), colour)
        ImageDraw.Draw(image).line((0, offset, 420, offset), colour)
    assert_parsed_walls(encode_image(add_margin(image, 8)))


def test_light_walls_on_dark_are_ambiguous():
    content = encode_image(ImageOps.invert(draw_thin_walls(WALLS, 16, 2).convert("RGB")))
    with pytest.raises(AmbiguousError, match="--wall light"):
        read(content)
    assert_parsed_walls(content, wall="light")
    assert np.array_equal(get_wall_mask(read_best_candidate(content).maze), WALLS)


def draw_rings():
    image = Image.new("L", (300, 300), "white")
    for radius in range(20, 150, 20):
        box = (150 - radius, 150 - radius, 150 + radius, 150 + radius)
        ImageDraw.Draw(image).arc(box, 3 * radius, 3 * radius + 330, "black", 3)
    return image


@pytest.mark.parametrize(
    "image",
    [
        draw_rings(),
        draw_thin_walls(WALLS, 20, 2).rotate(7, fillcolor="white"),
        Image.effect_mandelbrot((300, 300), (-2, -1.5, 1, 1.5), 20),
    ],
    ids=["round", "askew", "no maze"],
)
def test_an_image_without_a_grid_is_ambiguous(image):
    with pytest.raises(AmbiguousError, match="--tile"):
        read(encode_image(image))
    assert read(encode_image(image), tile=1).maze.rows > 100


def test_blank_damaged_and_huge_pictures():
    whole = encode_image(draw_thick_tiles(WALLS, 4))
    header = b"IHDR" + struct.pack(">II", 10001, 10000) + whole[24:29]
    huge = whole[:12] + header + zlib.crc32(header).to_bytes(4) + whole[33:]
    blank = encode_image(Image.new("RGB", (9, 9), "white"))
    for content, expected_message in (
        (blank, "blank"),
        (whole[:90], "damaged"),
        (huge, "100,000,000"),
    ):
        with pytest.raises(MazeError, match=expected_message):
            read(content)


@pytest.mark.parametrize("size", [(5, 5), (5, 7), (7, 7), (13, 5)])
@pytest.mark.parametrize(("pitch", "width"), [(14, 3), (20, 1)])
def test_a_few_cells_with_thin_walls(size, pitch, width):
    for seed in range(12):
        walls = get_wall_mask(generate(*size, seed=seed))
        assert_parsed_walls(encode_image(draw_thin_walls(walls, pitch, width)), walls)


@pytest.mark.parametrize("margin", [7, 24])
@pytest.mark.parametrize(
    "walls", [WALLS, get_wall_mask(generate(9, 5, seed=1))], ids=["gaps", "closed"]
)
def test_a_black_margin_is_not_a_part_of_the_maze(walls, margin):
    assert_parsed_walls(
        encode_image(add_margin(draw_thick_tiles(walls, 6), margin, "black")), walls
    )
    lines = draw_thin_walls(walls, 15, 3, margin=1)
    assert_parsed_walls(encode_image(add_margin(lines, margin, "black")), walls)


@pytest.mark.parametrize("colour", ["red", "lime"])
def test_a_patch_in_a_jpeg_does_not_erase_adjacent_thin_walls(colour):
    for top, left in [(11, 11), (31, 51), (71, 91), (91, 31)]:
        image = draw_thin_walls(WALLS, 20, 1)
        ImageDraw.Draw(image).rectangle((left, top, left + 18, top + 18), colour)
        assert_parsed_walls(encode_image(image, "JPEG", quality=85))


def test_a_long_corridor_keeps_its_length_at_a_fractional_size():
    walls = np.ones((23, 5), np.bool_)
    walls[1:-1, 1] = walls[10, 1:4] = False
    assert_parsed_walls(encode_image(draw_thick_tiles(walls, 10.47)), walls)


def draw_patches(colours, image=None):
    image = image or draw_thin_walls(WALLS, 20, 2)
    for (row, col), colour in colours.items():
        ImageDraw.Draw(image).circle((10 + 10 * col, 10 + 10 * row), 6, colour)
    return image


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
@pytest.mark.parametrize("colour", ["blue", "orange", "magenta", "cyan", "grey", "silver"])
def test_beside_a_red_patch_the_other_patch_is_the_entry(colour, kind):
    maze = assert_parsed_walls(encode_image(draw_patches({(7, 5): colour, (1, 19): "red"}), kind))
    assert (maze.entry, maze.exits) == ((7, 5), ((1, 19),))


@pytest.mark.parametrize("options", [{}, {"tile": 10}, {"wall": "dark"}])
def test_patches_of_other_colours_are_ambiguous(options):
    image = draw_thick_tiles(WALLS, 10)
    image.paste("blue", (50, 70, 60, 80))
    image.paste("gold", (190, 10, 200, 20))
    with pytest.raises(AmbiguousError, match="--from and --to") as caught:
        read(encode_image(image), **options)
    assert caught.value.candidates[0].options == {"entry": (1, 19), "exit": (7, 5)}


def test_beside_one_patch_the_only_gap_is_the_other_end():
    walls = WALLS.copy()
    walls[-1] = True
    maze = assert_parsed_walls(
        encode_image(draw_patches({(7, 5): "#0a0"}, draw_thin_walls(walls, 20, 2))), walls
    )
    assert (maze.entry, maze.exits) == ((7, 5), ((0, 3),))


@pytest.mark.parametrize(
    "image", [draw_thin_walls(WALLS, 20, 2), draw_thick_tiles(WALLS, 10)], ids=["thin", "thick"]
)
@pytest.mark.parametrize("sides", ["l", "b", "lt", "ltrb"])
def test_a_dark_line_at_the_edge_of_a_screenshot_is_cropped(image, sides):
    page = add_margin(image, 6)
    right, bottom = page.size
    boxes = {
        "l": (0, 0, 1, bottom),
        "t": (0, 0, right, 2),
        "r": (right - 1, 0, right, bottom),
        "b": (0, bottom - 1, right, bottom),
    }
    for side in sides:
        page.paste("#282828", boxes[side])
    assert_parsed_walls(encode_image(page))


@pytest.mark.parametrize("kind", ["JPEG", "MPO", "PNG", "WEBP", "TIFF"])
def test_the_exif_orientation_is_applied(kind):
    image = draw_thick_tiles(WALLS, 10).transpose(Image.Transpose.ROTATE_90)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    second = {"save_all": True, "append_images": [image]} if kind == "MPO" else {}
    assert_parsed_walls(encode_image(image, kind, exif=exif, **second))


@pytest.mark.parametrize("colour", ["grey", "red"])
@pytest.mark.parametrize(
    "image", [draw_thin_walls(WALLS, 20, 2), add_margin(draw_thick_tiles(WALLS, 10), 5)]
)
def test_two_patches_alike_may_be_either_end(image, colour):
    image = image.convert("RGB")
    for left, top in ((57, 77), (197, 17)):
        image.paste(colour, (left, top, left + 7, top + 7))
    with pytest.raises(AmbiguousError) as caught:
        read(encode_image(image))
    assert caught.value.candidates[0].options == {"entry": (1, 19), "exit": (7, 5)}


@pytest.mark.parametrize(
    "image", [draw_thin_walls(WALLS, 20, 2), draw_thick_tiles(WALLS, 16)], ids=["thin", "thick"]
)
@pytest.mark.parametrize("box", [(0, 0, 999, 8), (0, 3, 999, 4), (0, 0, 1, 120)])
def test_a_bar_or_a_partial_line_at_the_edge_is_cropped(image, box):
    page = add_margin(image, 20)
    page.paste("#282828", box)
    assert_parsed_walls(encode_image(page))


@pytest.mark.parametrize("margin", [7, 30, 37])
def test_a_cave_keeps_one_wall_of_a_dark_margin(margin):
    rows = ["#########", "#...#####", "#.#....##", "#...#...#", "##..##..#", "#########"]
    walls = np.array([[tile == "#" for tile in row] for row in rows])
    assert_parsed_walls(
        encode_image(add_margin(draw_thick_tiles(walls, 10), margin, "black")), walls
    )
