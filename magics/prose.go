package magics

import (
	"strconv"
	"strings"

	"obtype/magics/diagram"
	pytext "obtype/runtime/text"
)

func plural(n int, noun string) string {
	switch {
	case n == 1:
		return noun
	case strings.HasSuffix(noun, "s"):
		return noun + "es"
	}
	return noun + "s"
}

// counted returns "1 class" or "2 classes".
func counted(n int, noun string) string { return strconv.Itoa(n) + " " + plural(n, noun) }

// listed returns names as code, joined as in "a, b and c", with a long list cut short.
func listed(names []string) text { return listedWith(" and ", names) }

func listedWith(conjunction string, names []string) text {
	const most = 6
	var parts []text
	for _, name := range names[:min(len(names), most)] {
		parts = append(parts, code(name))
	}
	if len(names) > most {
		parts[most-1] = say("{} more", len(names)-most+1)
	}
	return joined(conjunction, parts)
}

func enumerated(parts []text) text { return joined(" and ", parts) }

func joined(conjunction string, parts []text) text {
	if len(parts) < 2 {
		return diagram.Join("", parts...)
	}
	return diagram.Join(conjunction, diagram.Join(", ", parts[:len(parts)-1]...), parts[len(parts)-1])
}

// shortened returns at most limit of items, the last of them kept after an ellipsis.
func shortened(items []string, limit int) []string {
	if len(items) <= limit {
		return items
	}
	return append(items[:limit-2:limit-2], "…", items[len(items)-1])
}

// clip cuts s to at most limit characters.
func clip(s string, limit int) string {
	end := 0
	for n := 0; end < len(s); n++ {
		_, width := pytext.Decode(s[end:])
		if n == limit-1 && end+width < len(s) {
			return s[:end] + "…"
		}
		end += width
	}
	return s
}

func sentences(parts ...text) text { return diagram.Join(" ", parts...) }

func muted(format string, args ...any) text { return say(format, args...).In(diagram.Muted) }

// passed and failed mark an outcome by sign as well as by colour.
func passed(format string, args ...any) text {
	return say("✓ "+format, args...).In(diagram.InstanceTone)
}

func failed(format string, args ...any) text { return say("✗ "+format, args...).In(diagram.Bad) }

func section(heading string, body diagram.Block) diagram.Block {
	return diagram.Section{Heading: diagram.Words(heading), Body: body}
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func mapped[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
