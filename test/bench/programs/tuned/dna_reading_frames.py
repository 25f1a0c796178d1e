"""Find genes and restriction sites in a made-up bacterial genome."""
import random
import re
from collections import Counter
from collections.abc import Sequence
from itertools import batched, product
from typing import NamedTuple

AMINO_ACIDS = "FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG"
CODONS = {"".join(bases): acid for bases, acid in zip(product("TCAG", repeat=3), AMINO_ACIDS)}
COMPLEMENT = str.maketrans("ACGT", "TGCA")
ENZYMES = {"EcoRI": "GAATTC", "BamHI": "GGATCC", "HinfI": "GA[ACGT]TC", "AvaII": "GG[AT]CC"}


class Gene(NamedTuple):
    strand: str
    start: int
    protein: str


class Strand(Sequence):
    def __init__(self, bases, sense="+"):
        self.bases = bases
        self.sense = sense

    def __len__(self):
        return len(self.bases)

    def __getitem__(self, index):
        if isinstance(index, slice):
            return Strand(self.bases[index], sense=self.sense)
        return self.bases[index]

    def __invert__(self):
        return Strand(self.bases.translate(COMPLEMENT)[::-1], sense="-")

    @property
    def gc_percent(self):
        return 100 * sum(base in "GC" for base in self) // len(self)

    def codons(self, frame=0):
        for triple in batched(self.bases[frame:], 3):
            if len(triple) == 3:
                yield "".join(triple)

    def kmers(self, k):
        return (self.bases[i:i + k] for i in range(len(self) - k + 1))


def find_genes(strand, min_length=60):
    for frame in range(3):
        protein = None
        for position, codon in enumerate(strand.codons(frame)):
            acid = CODONS[codon]
            if protein is None:
                if acid == "M":
                    protein = [acid]
                    start = frame + 3 * position
            elif acid == "*":
                if len(protein) >= min_length:
                    yield Gene(strand.sense, start, "".join(protein))
                protein = None
            else:
                protein.append(acid)


def digest(strand, site):
    cuts = [0] + [m.start() + 1 for m in re.finditer(site, strand.bases)] + [len(strand)]
    return [end - start for start, end in zip(cuts, cuts[1:])]


def main():
    rng = random.Random(1953)
    genome = Strand("".join(rng.choices("ACGT", weights=(23, 27, 27, 23), k=450_000)))
    genes = [gene for strand in (genome, ~genome) for gene in find_genes(strand, min_length=80)]
    genes.sort(key=lambda gene: (-len(gene.protein), gene.start))
    best = genes[0]
    print(f"{len(genes)} genes, longest at {best.strand}{best.start}: {best.protein[:24]}...")
    windows = [genome[i:i + 1000].gc_percent for i in range(0, len(genome), 1000)]
    print(f"GC content {min(windows)}% to {max(windows)}%")
    print("commonest 6-mers:", Counter(genome.kmers(6)).most_common(2))
    shared = set(genome[:50_000].kmers(10)) & set(genome[-50_000:].kmers(10))
    print("10-mers shared by both ends:", len(shared))
    print("longest fragments:", {name: max(digest(genome, site)) for name, site in ENZYMES.items()})


if __name__ == "__main__":
    main()
