package compile_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// grammar gives the ways to expand each $symbol, the simplest first. A $B is a
// block. It favours what the library seldom does: clashing names, constant
// conditions, and jumps out of everything.
var grammar = map[string][]string{
	"$N": {"a", "b", "c", "a", "b", "__p"},
	"$T": {"$N", "$N", "$N", "$N, $N", "($N, $N, $N)", "[$N, *$N]", "$N.x", "$N[$E]", "$N[:$E]", "($N,)"},
	"$E": {
		"$N", "$N", "$N", "0", "1", "None", "'s'", "__class__", "($E + $E)", "($E * $E)", "(not $E)", "(-$E)",
		"($E and $E)", "($E or $E)", "($E or\n$E and $E)", "($E if $E else $E)", "($E < $E)", "($E < $E <= $E)",
		"($E is None)", "($E is not\nNone)", "($E in [$E, $E])", "($E, $E)", "(\n$E,\n$E,\n$E)", "[$E, *$E]", "{$E: $E, **$E}",
		"$N($E)", "$N($E, k=$E)", "$N(*$E)", "($N\n.m($E))", "super().m($E)", "super($E, $E).x", "$N[$E]", "f'{ $N!r}{$N}'",
		"(lambda: $E)", "(lambda $N=$E: $E)", "($N := $E)", "[$E $L]", "[$E $L $L]", "{$E: $E\n$L}", "($E $L)", "('%s' % ($E,))",
	},
	"$L": {"for $N in $N", "for $T in $E", "for $N in $E if $E", "for $N in [$E]"},
	"$A": {"(await $E)", "(yield $E)", "[$E async $L]", "[await $N $L]", "($E async $L)"},
	"$P": {"1", "None", "$N.x", "_", "$N", "[$P, $P]", "[$P, *_, $P]", "[*$N, $P]", "{1: $P, **$N}", "C($P, k=$P)", "(1 | 2 as $N)", "([a, b] | C(b, a))"},
	"$s": {"pass", "$E", "$T = $E", "$T = $T = $E", "$N, $N = $E, $E", "$N += $E", "del $N", "$N: $E = $E", "raise", "assert $E, $E", "import m as $N"},
	"$J": {"break", "continue", "return", "return $E", "return (\n$E)", "$s", "$s; $s", "$A"},
	"$S": {
		"$s", "$s", "$J", "$J", "if $E:$B", "if $E:$B|else:$B", "if $E:$B|elif $E:$B", "while $E:$B", "while $E:$B|else:$B", "for $T in $E:$B",
		"for $N in $E:$B|else:$B", "try:$B|except:$B", "try:$B|except $E as $N:$B|else:$B", "try:$B|finally:$B",
		"try:$B|except $N:$B|finally:$B", "with $E:$B", "with $E as $T, $E:$B", "async with $E:$B", "async for $N in $E:$B",
		"try:$B|except* $N as $N:$D|except* $N:$D", "match $E:| case $P if $E:$B| case [$P]:$B| case $P:$B",
	},
	"$Q": {
		"$s", "$s", "$s", "def $N(a):$D", "def f(*b, c=$E):$D", "class C($E):$D", "@$E|class K:$D", "def g[T: $E](a: $E):$D",
		"class G[a, *b]($E):$D", "type X[b] = $E", "global c", "nonlocal b", "if $E:$D", "try:$D|finally:$D", "while $E:$D",
	},
	"$R": {"$Q", "async def f(a, b):| while $E:$B", "async def f(a):| for b in c:$B| $Q", "def f(a):| b = 1| $Q| $Q"},
}

var symbol = regexp.MustCompile(`\$[A-Za-z]|\|\S| \| |\| `)

func expand(random *rand.Rand, name, indent string, depth int) string {
	if name == "$B" || name == "$D" {
		statement, simple := "$S", "$J"
		if name == "$D" {
			statement, simple = "$Q", "$s"
		}
		if random.IntN(4) == 0 {
			return " " + expand(random, simple, indent, depth)
		}
		block := ""
		for range 1 + random.IntN(2) {
			block += "\n" + indent + "  " + expand(random, statement, indent+"  ", depth)
		}
		return block
	}
	choices := grammar[name]
	if depth <= 0 {
		choices = choices[:min(len(choices), 4)]
	}
	return symbol.ReplaceAllStringFunc(choices[random.IntN(len(choices))], func(part string) string {
		switch part[0] {
		case '$':
			return expand(random, part, indent, depth-1-random.IntN(2))
		case '|':
			return "\n" + indent + part[1:]
		}
		return part
	})
}

func TestRandomPrograms(t *testing.T) {
	count := 600
	if *full {
		count = 40000
	}
	var requests []request
	for seed := range uint64(count) {
		source := expand(rand.New(rand.NewPCG(seed, 0)), "$R", "", 3+int(seed%5)) + "\n"
		requests = append(requests, request{name: fmt.Sprintf("%q", source), Source: source, Mode: "exec"})
	}
	compareWithCPython(t, requests)
}

func TestLimits(t *testing.T) {
	var sources []string
	for n := 18; n <= 23; n++ {
		for _, function := range []string{"def f():", "async def f():"} {
			for _, opener := range []string{"while x:", "with x:", "try: x\nexcept E:", "try: x\nexcept* E:"} {
				source := function
				for i := 1; i <= n; i++ {
					source += strings.ReplaceAll("\n"+opener, "\n", "\n"+strings.Repeat(" ", i))
				}
				sources = append(sources, source+" pass")
			}
		}
	}
	for _, n := range []int{14, 15, 16, 17, 18, 29, 30, 31, 35, 70, 300} {
		list := func(item string) string {
			items := make([]string, n)
			for i := range items {
				items[i] = strings.ReplaceAll(item, "#", fmt.Sprint(i))
			}
			return strings.Join(items, "")
		}
		sources = append(sources, "["+list("a#,")+"], ("+list("a#,")+"), {"+list("#:a,")+"}, {"+list("a#:a,")+"**b}",
			"f("+list("a#,")+"), a.f("+list("a#,")+"), f("+list("a#=1,")+"), a.f("+list("a#=1,")+"), f'"+list("{a#}")+"'",
			"def f():\n while x:\n  if y:"+list("a#=#;")+"\n  "+list("a#;"), list("a#,")+"*b = c")
	}
	compareWithCPython(t, variants(sources))
}
