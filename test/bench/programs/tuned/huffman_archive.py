"""Compress text by LZW and by Huffman coding, and check the round trips."""
import heapq
from collections import Counter

SIZE = 85000

WORDS = ("it was the best of times worst age wisdom foolishness epoch belief season light darkness "
         "spring hope winter despair we had everything before us nothing").split()


class Node:
    def __init__(self, weight, symbol=None, left=None, right=None):
        self.weight = weight
        self.symbol = symbol
        self.left = left
        self.right = right

    def __lt__(self, other):
        return self.weight < other.weight

    def is_leaf(self):
        return self.left is None

    def codes(self, prefix=""):
        if self.is_leaf():
            yield self.symbol, prefix
        else:
            yield from self.left.codes(prefix + "0")
            yield from self.right.codes(prefix + "1")


def build_tree(symbols):
    heap = [Node(count, symbol=symbol) for symbol, count in Counter(symbols).items()]
    heapq.heapify(heap)
    while len(heap) > 1:
        a, b = heapq.heappop(heap), heapq.heappop(heap)
        heapq.heappush(heap, Node(a.weight + b.weight, left=a, right=b))
    return heap[0]


def encode(symbols, tree):
    table = dict(tree.codes())
    bits = "".join(table[symbol] for symbol in symbols)
    return bytes(int(bits[i:i + 8].ljust(8, "0"), 2) for i in range(0, len(bits), 8))


def decode(data, tree, count):
    symbols, node = [], tree
    for byte in data:
        for shift in range(7, -1, -1):
            node = node.right if byte >> shift & 1 else node.left
            if node.is_leaf():
                symbols.append(node.symbol)
                node = tree
    return symbols[:count]


def lzw_compress(text):
    table = {chr(i): i for i in range(256)}
    current, output = "", []
    for char in text:
        if current + char in table:
            current += char
        else:
            output.append(table[current])
            table[current + char] = len(table)
            current = char
    return output + [table[current]]


def lzw_expand(codes):
    table = [chr(i) for i in range(256)]
    pieces = [table[codes[0]]]
    for code in codes[1:]:
        previous = pieces[-1]
        entry = table[code] if code < len(table) else previous + previous[0]
        table.append(previous + entry[0])
        pieces.append(entry)
    return "".join(pieces)


def fnv1a(data):
    value = 0xCBF29CE484222325
    for byte in data:
        value = (value ^ byte) * 0x100000001B3 & 0xFFFFFFFFFFFFFFFF
    return value


def main():
    state, words = 7, []
    for _ in range(SIZE):
        state = state * 48271 % 2147483647
        words.append(WORDS[state % len(WORDS)])
    text = " ".join(words)
    for symbols, restore in ((text, "".join), (lzw_compress(text), lzw_expand)):
        tree = build_tree(symbols)
        packed = encode(symbols, tree)
        assert restore(decode(packed, tree, count=len(symbols))) == text
        print(len(packed), f"{fnv1a(packed):016x}")


main()
