"""The starter file, handed in untouched."""

rows, cols, stamina = map(int, input().split())
# Your code goes here.
print("Can not escape!")
