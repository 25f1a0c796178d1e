"""Encipher a message on an Enigma I and recover the rotor setting from a crib."""
from itertools import product
from string import ascii_uppercase as ALPHABET
from textwrap import wrap

ROTORS = {
    "I": ("EKMFLGDQVZNTOWYHXUSPAIBRCJ", "Q"),
    "II": ("AJDKSIRUXBLHWTMCQGZNPYFVOE", "E"),
    "III": ("BDFHJLCPRTXVZNYEIWGAKMUSQO", "V"),
}
REFLECTOR = "YRUHQSLDPXNGOKMIEBFZCWVJAT"


class Wiring:
    def __init__(self, letters):
        self.table = [ALPHABET.index(letter) for letter in letters]
        self.inverse = [self.table.index(i) for i in range(26)]

    def forward(self, signal):
        return self.table[signal]

    def backward(self, signal):
        return self.inverse[signal]


class Rotor(Wiring):
    def __init__(self, letters, notch):
        super().__init__(letters)
        self.notch = notch
        self.offset = 0

    @property
    def window(self):
        return ALPHABET[self.offset]

    @window.setter
    def window(self, letter):
        self.offset = ord(letter) - ord("A")

    def step(self):
        self.offset = (self.offset + 1) % 26

    def forward(self, signal):
        return (super().forward((signal + self.offset) % 26) - self.offset) % 26

    def backward(self, signal):
        return (super().backward((signal + self.offset) % 26) - self.offset) % 26


class Enigma:
    def __init__(self, order=("I", "II", "III"), plugs=""):
        self.rotors = [Rotor(*ROTORS[name]) for name in order]
        self.reflector = Wiring(REFLECTOR)
        self.plugs = {}
        for a, b in plugs.split():
            self.plugs[a] = b
            self.plugs[b] = a

    def advance(self):
        left, middle, right = self.rotors
        if middle.window == middle.notch:
            left.step()
            middle.step()
        elif right.window == right.notch:
            middle.step()
        right.step()

    def press(self, letter):
        self.advance()
        signal = ALPHABET.index(self.plugs.get(letter, letter))
        for rotor in reversed(self.rotors):
            signal = rotor.forward(signal)
        signal = self.reflector.forward(signal)
        for rotor in self.rotors:
            signal = rotor.backward(signal)
        lamp = ALPHABET[signal]
        return self.plugs.get(lamp, lamp)

    def encipher(self, text, *, start):
        for rotor, letter in zip(self.rotors, start):
            rotor.window = letter
        return "".join(self.press(ch) for ch in text.upper() if ch.isalpha())


def main():
    machine = Enigma(order=("II", "I", "III"), plugs="AV BS CG DL FU HZ")
    secret = machine.encipher("Wetterbericht: heute klar, morgen Nebel", start="RKD")
    print("intercepted:", " ".join(wrap(secret, 5)))
    crib = "WETTERBERICHT"
    tried = 0
    for start in product(ALPHABET, repeat=3):
        tried += 1
        if machine.encipher(secret[:len(crib)], start=start) == crib:
            print("".join(start), "gives", machine.encipher(secret, start=start))
    print("settings tried:", tried)


if __name__ == "__main__":
    main()
