class Tree:
    class Node:
        def __init__(self, key):
            self.key, self.left, self.right, self.count = key, None, None, 1

    def __init__(self):
        self.root = self.Node(50_000)

    def add(self, key):
        node = self.root
        while key != node.key:
            side = "left" if key < node.key else "right"
            if getattr(node, side) is None:
                setattr(node, side, self.Node(key))
                return
            node = node.left if key < node.key else node.right
        node.count += 1

    def __iter__(self):
        stack, node = [], self.root
        while stack or node:
            while node:
                stack.append(node)
                node = node.left
            node = stack.pop()
            yield node.key
            node = node.right

tree, seed = Tree(), 1
for _ in range(120_000):
    seed = seed * 48271 % 2147483647
    tree.add(seed % 100_000)
print(sum(tree), len(list(tree)))
