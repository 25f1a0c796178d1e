"""An ordered map built on an AVL tree, used to keep a table of high scores."""
from collections.abc import Mapping, MutableMapping
from itertools import islice

ROUNDS = 33000


class Node:
    def __init__(self, key, value):
        self.key = key
        self.value = value
        self.left = None
        self.right = None
        self.height = 1

    def update(self):
        self.height = 1 + max(height(self.left), height(self.right))

    @property
    def balance(self):
        return height(self.left) - height(self.right)


def height(node):
    return 0 if node is None else node.height


def rotate_right(node):
    top = node.left
    node.left, top.right = top.right, node
    node.update()
    top.update()
    return top


def rotate_left(node):
    top = node.right
    node.right, top.left = top.left, node
    node.update()
    top.update()
    return top


def rebalance(node):
    node.update()
    balance = node.balance
    if balance > 1:
        if node.left.balance < 0:
            node.left = rotate_left(node.left)
        return rotate_right(node)
    if balance < -1:
        if node.right.balance > 0:
            node.right = rotate_right(node.right)
        return rotate_left(node)
    return node


class TreeMap(MutableMapping):
    def __init__(self, items=()):
        self._root = None
        self._size = 0
        self.update(items)

    def __len__(self):
        return self._size

    def __iter__(self):
        def walk(node):
            if node is not None:
                yield from walk(node.left)
                yield node.key
                yield from walk(node.right)
        return walk(self._root)

    def __getitem__(self, key):
        node = self._root
        while node is not None:
            if key == node.key:
                return node.value
            node = node.left if key < node.key else node.right
        raise KeyError(key)

    def __setitem__(self, key, value):
        self._root = self._insert(self._root, key, value)

    def __delitem__(self, key):
        self._root = self._remove(self._root, key)
        self._size -= 1

    def _insert(self, node, key, value):
        if node is None:
            self._size += 1
            return Node(key, value)
        if key < node.key:
            node.left = self._insert(node.left, key, value)
        elif key > node.key:
            node.right = self._insert(node.right, key, value)
        else:
            node.value = value
        return rebalance(node)

    def _remove(self, node, key):
        if node is None:
            raise KeyError(key)
        if key < node.key:
            node.left = self._remove(node.left, key)
        elif key > node.key:
            node.right = self._remove(node.right, key)
        elif node.left is None or node.right is None:
            return node.left or node.right
        else:
            heir = node.right
            while heir.left is not None:
                heir = heir.left
            node.key, node.value = heir.key, heir.value
            node.right = self._remove(node.right, heir.key)
        return rebalance(node)


def main():
    scores, ranking = TreeMap(), TreeMap()
    state, checksum = 1, 0
    for turn in range(ROUNDS):
        state = state * 48271 % 2147483647
        player = f"player{state % 2500}"
        old = scores.get(player, 0)
        ranking.pop((-old, player), None)
        scores[player] = new = old + 1 + state // 2500 % 100
        ranking[-new, player] = turn
        if turn % 50 == 0:
            for (points, _), when in islice(ranking.items(), 20):
                checksum = (checksum * 31 - points + when) % 2**40
    assert isinstance(scores, Mapping) and scores == dict(scores)
    print(len(ranking), sum(scores.values()), checksum)


if __name__ == "__main__":
    main()
