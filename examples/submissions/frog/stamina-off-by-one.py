# Wrong: a frog that arrives with no stamina left has still escaped. It passes the sample.
import heapq

rows, cols, stamina = map(int, input().split())
maze = [input().split() for _ in range(rows)]

heap = [(0, 0, 0, None)]
came_from = {}
while heap:
    cost, row, col, before = heapq.heappop(heap)
    inside = 0 <= row < rows and 0 <= col < cols
    if inside and maze[row][col] == "1" and (row, col) not in came_from and cost < stamina:
        came_from[row, col] = before
        for down, right, price in (1, 0, 0), (0, 1, 1), (0, -1, 1), (-1, 0, 3):
            heapq.heappush(heap, (cost + price, row + down, col + right, (row, col)))

cell = (0, cols - 1) if (0, cols - 1) in came_from else None
route = []
while cell:
    route.append(list(cell))
    cell = came_from[cell]
print(route[::-1] or "Can not escape!")
