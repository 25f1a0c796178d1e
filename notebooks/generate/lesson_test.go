package main

import (
	"strings"
	"testing"
)

// sample has ~~~ for ```, which a Go string cannot hold.
const sample = `# 2. Two
<!-- zh -->
# 2. 二
~~~python given
shared
~~~
~~~python
only shown
~~~
~~~python run
aside
~~~
## Exercises
task
<!-- zh -->
题目
~~~python exercise
starter
~~~
~~~python solution
answer
~~~
~~~python check
verdict
~~~
`

func parseSample(source string) (lesson, error) {
	return parseLesson("02-two", strings.ReplaceAll(source, "~~~", "```"))
}

func TestEditions(t *testing.T) {
	l, err := parseSample(strings.ReplaceAll(sample, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	next := lesson{"03-three", []part{{prose, english, "# 3. Three"}}}
	want := map[string]string{
		"02-two.ipynb": "# 2. Two|shared|```python\nonly shown\n```|aside|## Exercises\ntask|starter|verdict|" +
			"---\n\n[Solutions](solutions/02-two.ipynb) · [Next: 3. Three](03-three.ipynb)",
		"solutions/02-two.ipynb": "# 2. Two · Solutions\n\n[Back to the lesson](../02-two.ipynb)|shared|## Exercises\ntask|answer|verdict",
		"zh/02-two.ipynb": "# 2. 二|shared|aside|题目|starter|verdict|" +
			"---\n\n[参考答案](solutions/02-two.ipynb) · [下一课：3. Three](../03-three.ipynb)",
		"zh/solutions/02-two.ipynb": "# 2. 二 · 参考答案\n\n[返回课文](../02-two.ipynb)|shared|题目|answer|verdict",
	}
	editions := l.editions(&next)
	if len(editions) != len(want) {
		t.Fatalf("got %d editions, want %d", len(editions), len(want))
	}
	for _, e := range editions {
		var texts []string
		for _, p := range e.parts {
			texts = append(texts, p.text)
		}
		if got := strings.Join(texts, "|"); got != want[e.path] {
			t.Errorf("%s is %q, want %q", e.path, got, want[e.path])
		}
	}
}

func TestMistakesInASource(t *testing.T) {
	for _, mistake := range []struct{ from, to, message string }{
		{"python run", "python rnu", "no kind of cell"},
		{"verdict\n~~~", "verdict", "not closed"},
		{"# 2. 二", "二", "does not start with a title"},
		{"python solution", "python run", "a solution and a check"},
		{"题目", "", `its task in "zh"`},
	} {
		if _, err := parseSample(strings.Replace(sample, mistake.from, mistake.to, 1)); err == nil || !strings.Contains(err.Error(), mistake.message) {
			t.Errorf("with %q for %q: got %v, want %q", mistake.to, mistake.from, err, mistake.message)
		}
	}
}
