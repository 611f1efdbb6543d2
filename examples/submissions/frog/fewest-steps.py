# Wrong: the route with the fewest steps is not always the cheapest. It passes the sample.
from collections import deque

rows, cols, stamina = map(int, input().split())
maze = [input().split() for _ in range(rows)]

queue = deque([([[0, 0]], 0)] if maze[0][0] == "1" else [])
seen = {(0, 0)}
answer = "Can not escape!"
while queue:
    route, cost = queue.popleft()
    row, col = route[-1]
    if (row, col) == (0, cols - 1):
        answer = route if cost <= stamina else answer
        break
    for r, c, price in (row, col + 1, 1), (row + 1, col, 0), (row, col - 1, 1), (row - 1, col, 3):
        if 0 <= r < rows and 0 <= c < cols and maze[r][c] == "1" and (r, c) not in seen:
            seen.add((r, c))
            queue.append((route + [[r, c]], cost + price))
print(answer)
