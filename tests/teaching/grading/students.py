"""Programs as students write them. Replace parts of one to change its style or add a mistake."""

C = r"""
#include <stdio.h>
#define MAX 205
int n, m, sr, sc, er, ec, wall[MAX][MAX], from[MAX][MAX], queue[MAX * MAX], path[MAX * MAX];
int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};

int main(void) {
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) scanf("%d", &wall[i][j]);
    scanf("%d %d %d %d", &sr, &sc, &er, &ec);
    int head = 0, tail = 0, count = 0;
    queue[tail++] = sr * m + sc;
    from[sr][sc] = -1;
    while (head < tail) {
        int cell = queue[head++];
        for (int d = 0; d < 4; d++) {
            int r = cell / m + dr[d], c = cell % m + dc[d];
            if (r < 0 || c < 0 || r >= n || c >= m || wall[r][c] || from[r][c]) continue;
            from[r][c] = cell + 1;
            queue[tail++] = r * m + c;
        }
    }
    if (!from[er][ec]) { puts("no path"); return 0; }
    for (int cell = er * m + ec; cell >= 0; cell = from[cell / m][cell % m] - 1)
        path[count++] = cell;
    for (int i = count - 1; i >= 0; i--) printf("(%d,%d) ", path[i] / m, path[i] % m);
    return 0;
}
"""

CPP = r"""
#include <iostream>
#include <string>
using namespace std;
int n, m, sr, sc, er, ec, grid[205][205];
string moves;

bool walk(int r, int c) {
    if (r < 0 || c < 0 || r >= n || c >= m || grid[r][c]) return false;
    if (r == er && c == ec) return true;
    grid[r][c] = 2;
    for (int d = 0; d < 4; d++) {
        moves.push_back("RDLU"[d]);
        if (walk(r + (d == 1) - (d == 3), c + (d == 0) - (d == 2))) return true;
        moves.pop_back();
    }
    return false;
}

int main() {
    cout << "Enter rows and columns: ";
    cin >> n >> m;
    cout << "Enter the maze (0 = open, 1 = wall):" << endl;
    for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) cin >> grid[i][j];
    cout << "Enter start (x y) and end: ";
    cin >> sr >> sc >> er >> ec;
    if (!walk(sr, sc)) { cout << -1 << endl; return 1; }
    cout << "Moves: " << moves << endl << "Length: " << moves.size() << endl;
}
"""

JAVA = """
package homework;
import java.util.*;

public class MazeSolver {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt();
        int[] wall = new int[n * m], from = new int[n * m];
        for (int i = 0; i < n * m; i++) wall[i] = in.nextInt();
        int start = in.nextInt() * m + in.nextInt(), end = in.nextInt() * m + in.nextInt();
        Deque<Integer> queue = new ArrayDeque<>(List.of(start));
        wall[start] = 1;
        while (!queue.isEmpty()) {
            int cell = queue.poll();
            for (int[] d : new int[][] {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
                int r = cell / m + d[0], c = cell % m + d[1];
                if (r < 0 || c < 0 || r >= n || c >= m || wall[r * m + c] == 1) continue;
                wall[r * m + c] = 1;
                from[r * m + c] = cell + 1;
                queue.add(r * m + c);
            }
        }
        LinkedList<List<Integer>> path = new LinkedList<>();
        for (int cell = end; cell >= 0; cell = from[cell] - 1)
            path.addFirst(List.of(cell / m, cell % m));
        System.out.println(from[end] == 0 ? "没有路径" : path);
    }
}
"""

SOLVER = """
from collections import deque

def solve(grid, start, end):
    came_from, queue = {start: None}, deque([start])
    while queue:
        row, col = cell = queue.popleft()
        for r, c in (row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1):
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]):
                if grid[r][c] == 0 and (r, c) not in came_from:
                    came_from[r, c] = cell
                    queue.append((r, c))
    path = [end]
    while came_from.get(path[-1]):
        path.append(came_from[path[-1]])
    return path[::-1] if end in came_from else None
"""

SCRIPT = (
    SOLVER
    + """
rows, cols = map(int, input("Size? ").split())
grid = [list(map(int, input().split())) for _ in range(rows)]
a, b, c, d = map(int, input("Start and end? ").split())
print(solve(grid, (a, b), (c, d)))
"""
)

_PRINT_PATH = 'printf("(%d,%d) ", path[i] / m, path[i] % m);'
_PRINT_LOOP = "for (int i = count - 1;"


def edit(source, *replacements):
    """Return `source` with each `(old, new)` applied; every `old` must occur in it."""
    for old, new in replacements:
        assert old in source
        source = source.replace(old, new)
    return source


def format_c_program(pair="(%d,%d) ", before="", no_path="no path"):
    """Return the C program with another format for a `pair`, and a statement `before` the path."""
    return edit(
        C,
        (_PRINT_PATH, _PRINT_PATH.replace("(%d,%d) ", pair)),
        (_PRINT_LOOP, before + _PRINT_LOOP),
        ("no path", no_path),
    )


C_STYLES = [
    C,
    format_c_program(r"%d %d\n", r'printf("%d\n", count);', "-1"),
    format_c_program("(%d, %d) -> ", r'printf("Path found, %d steps:\n", count - 1);', "NO"),
    format_c_program(r"%d,%d\n", 'puts("row,col");', "No solution exists."),
    format_c_program(r"[%d, %d]\n", 'puts("YES");', "Path not found!"),
]
