# Shared by the scripts here: a virtual display, and smoke tests for an installed Clew.

temp_directory=$(mktemp -d)

clean_up() {
    kill $(jobs -p) 2>/dev/null || true
    rm -rf "$temp_directory"
}
trap clean_up EXIT

wait_until() {
    for _ in $(seq 600); do "$@" && return; sleep 0.1; done
    echo "timed out waiting for: $*" >&2
    return 1
}

start_display() {
    Xvfb -displayfd 3 -screen 0 1920x1080x24 3>"$temp_directory/display" 2>/dev/null &
    wait_until test -s "$temp_directory/display"
    DISPLAY=":$(cat "$temp_directory/display")"
    export DISPLAY
}

# find_window TITLE: sets $window. Searching by name would miss the titles that SDL sets.
find_window() {
    for window in $(xdotool search --onlyvisible --class . 2>/dev/null); do
        [ "$(xdotool getwindowname "$window" 2>/dev/null)" = "$1 - Clew" ] && return
    done
    return 1
}

has_audio_samples() {
    [ -f "$1" ] && [ "$(tr -d '\0' <"$1" | wc -c)" -gt 1000 ]
}

# compute_first_level_keys PYTHON...: sets $keys to the keys that win the first level.
compute_first_level_keys() {
    keys=$("$@" -c '
import game
from game.gameplay.campaign import list_campaign_levels
for direction in game.solve(list_campaign_levels()[0].maze).directions:
    print(["Right", "Down", "Left", "Up"][direction // 2], end=" ")')
}

# play_first_level COMMAND...: opens the menu, records its music, and wins the first level by real key presses.
play_first_level() {
    local directory
    directory=$(mktemp -d -p "$temp_directory")
    (cd "$directory" && CLEW_HOME=home LANGUAGE=en SDL_AUDIODRIVER=disk "$@") &
    local game_pid=$!
    wait_until find_window "Menu"
    wait_until has_audio_samples "$directory/sdlaudio.raw" # no key has been pressed, so it is the music
    xdotool windowfocus --sync "$window" sleep 0.3 key Return
    wait_until find_window "First steps - Play"
    xdotool key --delay 120 $keys
    wait_until find_window "First steps - Solved in $(wc -w <<<"$keys") moves"
    kill "$(xdotool getwindowpid "$window")"
    wait "$game_pid" || [ -n "${WINEPREFIX:-}" ] # Windows has no signal that asks a program to end
    echo "played the first level in a window: $*"
}

# check_commands COMMAND...: uses every dependency once, through `clew`, in a new directory.
check_commands() (
    exec >/dev/null
    cd "$(mktemp -d -p "$temp_directory")"
    export CLEW_HOME=home LANGUAGE=en
    "$@" generate --size 9x9 --seed 1 --title 迷宫 | "$@" convert - small.toml
    "$@" solve small.toml | grep 迷宫
    "$@" convert small.toml small.png
    "$@" convert small.png small.tmx
    "$@" convert small.toml small.tmx book.pdf --cover --solution
    # Only the window previews a PDF, so the student's file tries that library.
    printf '%s\n' 'import heapq, statistics, numpy, pypdfium2' \
        'pypdfium2.PdfDocument.new().new_page(9, 9).render().to_pil()' \
        'def solve(maze, path=()):' \
        '    path = path or (maze.entry,)' \
        '    paths = (solve(maze, (*path, to)) for to in maze.neighbours(path[-1]) if to not in path)' \
        '    return path if path[-1] in maze.exits else next(filter(None, paths), None)' >student.py
    "$@" mark small.toml student.py --solvers
    "$@" generate --size 1001x1001 --seed 1 | "$@" solve - --json | grep -c '"steps"'
    echo "tried the commands: $*" >&2
)
