from game.editing import library


def test_renaming_a_level_may_change_only_the_case_of_its_file():
    """It would become `maze-2.toml` on a disk that ignores case, as on macOS and Windows."""
    library.get_library_directory().mkdir(parents=True)
    path = library.get_library_directory() / "Maze.toml"
    path.write_text("format = 1\ntitle = 'Old'\ngrid = 'S.E'")
    assert library.rename(path, "Maze").name == "maze.toml"
    # Wine, unlike Windows, keeps the old case on disk.
    assert [level.name.lower() for level in library.list_levels()] == ["maze.toml"]
