class Node:
    def __init__(self, left, right):
        self.left = left
        self.right = right

def grow(depth):
    return Node(grow(depth - 1), grow(depth - 1)) if depth else Node(None, None)

def size(node):
    return 1 if node.left is None else 1 + size(node.left) + size(node.right)

kept = grow(15)
print(sum(size(grow(12)) for _ in range(200)), size(kept))
print(sum(len([(i, i + 1), [i], {"n": i}]) for i in range(500_000)))
